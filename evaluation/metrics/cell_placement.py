"""Whether published cells stand in the row and under the headings that people gave them."""

from collections.abc import Iterator, Sequence

from evaluation.bench import Record, group_by
from evaluation.metrics.letters import letters


def placements(found: Sequence[Record], true: Sequence[Record]) -> Iterator[tuple[Record, bool]]:
    """Each filled body cell of a page's table, and whether a true cell has its text, row label and headings."""
    found, true = (
        [cell | {"text": text} for cell in cells if (text := letters(cell["text"] or ""))] for cells in (found, true)
    )
    by_text, by_table = group_by(true, "text"), group_by(true, "table")
    for cell in (cell for cell in found if not cell["is_heading"]):
        labels = [one["text"] for one in found if _meet(one, cell, "row") and one["column"] < cell["column"]][:1]
        headings = [one["text"] for one in found if one["is_heading"] and _meet(one, cell, "column")]
        twins = by_text.get(cell["text"], [])
        yield cell, any(_stands_at(twin, by_table[twin["table"]], labels, headings) for twin in twins)


def _stands_at(cell: Record, table: Sequence[Record], labels: list[str], headings: list[str]) -> bool:
    beside = {one["text"] for one in table if _meet(one, cell, "row")}
    above = "".join(one["text"] for one in table if one["row"] < cell["row"] and _meet(one, cell, "column"))
    return beside.issuperset(labels) and all(heading in above for heading in headings)


def _meet(one: Record, other: Record, axis: str) -> bool:
    span = f"{axis}_span"
    return bool(one[axis] < other[axis] + other[span] and other[axis] < one[axis] + one[span])
