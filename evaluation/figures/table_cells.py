"""The structure of the published `cells`, as precision and recall of adjacency relations."""

from statistics import fmean, harmonic_mean

from evaluation.bench import Bench, group_by
from evaluation.markdown import Table
from evaluation.metrics.cell_adjacency import adjacency_relations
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
    return [counts | {name: f"{score:.3f}" for name, score in scores.items()}]
