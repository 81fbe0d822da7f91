"""Labelled conversions, clean or with one fault on a page, that the audit raises."""

import re
from pathlib import Path

from evaluation.bench import Bench, Record, files_by_document, group_by, page_of, write_file
from evaluation.markdown import Table
from evaluation.metrics.fault_detection import fault_detection
from evaluation.peers.tools import PDFMUX_VERIFY, installed
from evaluation.published import split_pages, with_audit_verdicts

MARKDOWN_MARKER = re.compile(r"^<!-- Page (\d+) -->$\n?", re.MULTILINE)


def measure(bench: Bench) -> Table:
    labels = bench.labels("audit")
    table = detection_rows("pdfassay", with_audit_verdicts(labels, bench.results("audit")))
    pdfs = bench.pdfs("audit")
    for peer in installed(bench, PDFMUX_VERIFY):
        judged = []
        for converter, pages in group_by(labels, "converter").items():
            conversions = read_conversions(bench.path("audit", f"markdown/{converter}"))
            verdicts = peer.read(bench, {document: [pdfs[document], one] for document, one in conversions.items()})
            judged += [page | {"raised": verdicts.get(page_of(page)) in ("fail", "review")} for page in pages]
        table += detection_rows(peer.title, judged)
    return table


def read_conversions(folder: Path) -> dict[str, dict[int, str]]:
    """One converter's Markdown, by document and page."""
    files = files_by_document(folder, ".md")
    return {document: split_pages(path.read_text("utf-8"), MARKDOWN_MARKER) for document, path in files.items()}


def write_conversion(path: Path, pages: dict[int, str]) -> None:
    write_file(path, "".join(f"<!-- Page {number} -->\n{text}\n" for number, text in pages.items()))


def detection_rows(tool: str, pages: list[Record]) -> Table:
    sources = group_by(pages, "source")
    return [{"Tool": tool, "Pages": source} | fault_detection(ones) for source, ones in sources.items()]
