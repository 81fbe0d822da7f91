"""Pairs of passages on multi-column pages that come whole and in order."""

from collections import defaultdict

from evaluation.bench import Bench
from evaluation.markdown import Table, rate
from evaluation.metrics.passage_order import in_order
from evaluation.peers.tools import LAYOUT, PYMUPDF4LLM, RAW, texts_by_tool


def measure(bench: Bench) -> Table:
    pairs, table = bench.labels("order"), []
    for tool, texts in texts_by_tool(bench, "order", RAW, LAYOUT, PYMUPDF4LLM).items():
        whole: dict[str, str] = defaultdict(str)
        for (document, _), text in sorted(texts.items()):
            whole[document] += text
        passed = (in_order(pair["before"], pair["after"], whole[pair["document"]], pair["max_diffs"]) for pair in pairs)
        table.append({"Tool": tool, "Pairs in order": rate(passed)})
    return table
