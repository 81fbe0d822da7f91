"""The structure of the published `cells`, as precision and recall of adjacency relations, and their places."""

from collections import Counter
from statistics import fmean, harmonic_mean

from evaluation.bench import Bench, Record, group_by
from evaluation.markdown import Table
from evaluation.metrics.cell_adjacency import adjacency_relations
from evaluation.metrics.cell_placement import placements
from evaluation.published import read_table


def measure(bench: Bench) -> Table:
    labelled = group_by(bench.labels("tables", "cells.jsonl"), "document")
    published = group_by(read_table(bench.results("tables"), "cells"), "document")
    precisions, recalls, relations = [], [], 0
    for document, cells in labelled.items():
        true, found = adjacency_relations(cells), adjacency_relations(published.get(document, []))
        right = (true & found).total()
        precisions.append(right / found.total() if found else 0)
        recalls.append(right / true.total() if true else 1)
        relations += true.total()
    scores = {"Precision": fmean(precisions), "Recall": fmean(recalls)}
    scores["F1"] = harmonic_mean(scores.values())
    counts = {"Documents": str(len(labelled)), "True relations": f"{relations:,}"}
    return [counts | {name: f"{score:.3f}" for name, score in scores.items()} | _misplaced(labelled, published)]


def _misplaced(labelled: dict[str, list[Record]], published: dict[str, list[Record]]) -> dict[str, str]:
    counts: Counter[tuple[bool, bool]] = Counter()
    for document, cells in labelled.items():
        true = group_by(cells, "page")
        for page, on_page in group_by(published.get(document, []), "page").items():
            for table in group_by(on_page, "table").values():
                judged = placements(table, true.get(page, []))
                counts.update(("guessed_cell" in (cell["unchecked"] or ""), is_right) for cell, is_right in judged)
    return {
        name: f"{counts[guessed, False]:,} of {counts[guessed, False] + counts[guessed, True]:,}"
        for name, guessed in (("Misplaced, marked as guessed", True), ("Misplaced, not marked", False))
    }
