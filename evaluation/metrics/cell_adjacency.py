"""The adjacency relations by which the ICDAR 2013 competition scored table structure."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from evaluation.bench import Record
from evaluation.metrics.letters import letters

Relation = tuple[int, str, str, str]  # the page, "row" or "column", and the two texts


def adjacency_relations(cells: Iterable[Record]) -> Counter[Relation]:
    """Cells of one document that follow one another in a row or a column, empty cells aside."""
    filled: list[Record] = [cell | {"text": text} for cell in cells if (text := letters(cell["text"] or ""))]
    relations: Counter[Relation] = Counter()
    for axis, position in (("row", "column"), ("column", "row")):
        filled.sort(key=lambda cell: cell[position])
        lines = defaultdict(list)
        for index, cell in enumerate(filled):
            for line in range(cell[axis], cell[axis] + cell[f"{axis}_span"]):
                lines[cell["page"], cell["table"], line].append(index)
        # Two spanning cells that meet on several lines are one relation.
        for first, second in {pair for indices in lines.values() for pair in pairwise(indices)}:
            relations[filled[first]["page"], axis, filled[first]["text"], filled[second]["text"]] += 1
    return relations
