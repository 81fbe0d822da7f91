"""Quotes from the transcripts of real scans, as keyed and with a digit changed, that are verified."""

from evaluation.bench import Bench, group_by
from evaluation.markdown import Table, rate
from evaluation.published import read_table

TITLES = {"right": "True anchors verified", "digit_changed": "False anchors verified"}


def measure(bench: Bench) -> Table:
    kinds = group_by(bench.labels("scans", "anchor_labels.jsonl"), "kind")
    verified = {row["id"] for row in read_table(bench.results("scans"), "anchors") if row["status"] == "verified"}
    return [{title: rate(label["id"] in verified for label in kinds.get(kind, [])) for kind, title in TITLES.items()}]
