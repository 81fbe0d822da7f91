"""Checking anchors as a short script would: a search of poppler's text for the quote's letters and digits."""

import re
from collections import Counter
from pathlib import Path

from evaluation.bench import Record
from evaluation.metrics.letters import letters
from evaluation.peers.adapters import pdftotext_layout

EDGE_LINES = 4
FEWEST_REPEATS = 3


def body_pages(pdf: Path) -> list[str]:
    """The pages of `pdftotext -layout`, less the lines at their top and bottom that recur, numbers aside."""
    pages = [page.split("\n") for page in pdftotext_layout(str(pdf.absolute()))]
    edges = [edge_lines(lines) for lines in pages]
    repeats = Counter(shape for shapes in edges for shape in set(shapes.values()))
    return [
        "\n".join(line for at, line in enumerate(lines) if at not in shapes or repeats[shapes[at]] < FEWEST_REPEATS)
        for lines, shapes in zip(pages, edges, strict=True)
    ]


def edge_lines(lines: list[str]) -> dict[int, str]:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return {index: re.sub(r"\d+", "0", letters(lines[index])) for index in filled[:EDGE_LINES] + filled[-EDGE_LINES:]}


def search_anchors(anchors: list[Record], pdfs: dict[str, Path]) -> list[Record]:
    """Verdicts in the form of the `anchors` table."""
    documents = {document: list(map(letters, body_pages(pdf))) for document, pdf in pdfs.items()}
    return [
        anchor | search(letters(anchor["quote"]), anchor["page"], documents[anchor["document"]]) for anchor in anchors
    ]


def search(quote: str, cited: int, pages: list[str]) -> Record:
    spans = {}  # by the page on which the quote starts
    for number, (page, following) in enumerate(zip(pages, [*pages[1:], ""], strict=True), 1):
        if 0 <= (page + following).find(quote) < len(page):
            spans[number] = quote not in page
    if not spans:
        return {"status": "not_found"}
    found = cited if cited in spans else min(spans)
    verified = found == cited or (spans[found] and found + 1 == cited)
    return {"status": "verified" if verified else "wrong_page", "found_page": found, "spans_pages": spans[found]}
