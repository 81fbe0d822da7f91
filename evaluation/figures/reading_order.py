"""Pairs of passages on multi-column pages that come whole and in order."""

from evaluation.bench import Bench, whole_documents
from evaluation.markdown import Table, rate
from evaluation.metrics.passage_order import in_order
from evaluation.peers.tools import LAYOUT, PYMUPDF4LLM, RAW, texts_by_tool


def measure(bench: Bench) -> Table:
    pairs, table = bench.labels("order"), []
    for tool, texts in texts_by_tool(bench, "order", RAW, LAYOUT, PYMUPDF4LLM).items():
        whole = whole_documents(texts)
        passed = (in_order(p["before"], p["after"], whole.get(p["document"], ""), p["max_diffs"]) for p in pairs)
        table.append({"Tool": tool, "Pairs in order": rate(passed)})
    return table
