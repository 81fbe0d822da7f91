"""Table rows that stand on one line of the text, with their cells apart."""

from evaluation.bench import Bench, page_of
from evaluation.markdown import Table, rate
from evaluation.metrics.intact_rows import row_is_intact
from evaluation.peers.tools import LAYOUT, PYMUPDF4LLM, RAW, texts_by_tool


def measure(bench: Bench) -> Table:
    rows = bench.labels("tables")
    return [
        {"Tool": tool, "Rows intact": rate(row_is_intact(row["cells"], texts.get(page_of(row), "")) for row in rows)}
        for tool, texts in texts_by_tool(bench, "tables", LAYOUT, RAW, PYMUPDF4LLM).items()
    ]
