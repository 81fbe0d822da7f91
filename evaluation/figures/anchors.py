"""Verdicts on labelled anchors into born-digital reports, beside a substring search."""

from pathlib import Path

from evaluation.bench import Bench, Record
from evaluation.markdown import Table
from evaluation.metrics.anchor_accuracy import anchor_accuracy
from evaluation.peers.substring_search import search_anchors
from evaluation.published import read_table


def measure(bench: Bench) -> Table:
    return compare(bench.labels("digital"), bench.results("digital"), bench.pdfs("digital"))


def compare(labels: list[Record], results: Path, pdfs: dict[str, Path]) -> Table:
    verdicts = read_table(results, "anchors")
    ours, theirs = (anchor_accuracy(labels, ones) for ones in (verdicts, search_anchors(verdicts, pdfs)))
    return [{"Anchors": name, "pdfassay": ours[name], "Substring search": theirs[name]} for name in ours]
