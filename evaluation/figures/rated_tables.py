"""Real converters' tables that the audit raises, by how people rated them, and its ranking of the converters."""

import pandas as pd

from evaluation.bench import Bench, group_by
from evaluation.markdown import Table, rate
from evaluation.published import read_table, with_audit_verdicts

FAULTY_BELOW, FLAWLESS = 7, 10


def measure(bench: Bench) -> Table:
    labels, results = bench.labels("ratings"), bench.results("ratings")
    figures = {}
    for source, pages in group_by(with_audit_verdicts(labels, results), "source").items():
        figures[f"Faulty tables raised, {source}"] = rate(p["raised"] for p in pages if p["rating"] < FAULTY_BELOW)
        figures[f"Flawless tables raised, {source}"] = rate(p["raised"] for p in pages if p["rating"] == FLAWLESS)
    ranks = {row["converter"]: row["rank"] for row in read_table(results, "converters")}
    converters = pd.DataFrame(labels).groupby("converter")[["rating"]].mean().assign(rank=pd.Series(ranks))
    agreement = converters["rating"].corr(-converters["rank"], method="spearman")
    figures[f"Spearman correlation of `rank` and mean rating, {len(converters)} converters"] = f"{agreement:.2f}"
    return [{"Measure": name, "pdfassay": value} for name, value in figures.items()]
