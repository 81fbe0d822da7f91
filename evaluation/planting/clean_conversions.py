"""Pages with a conversion that is known to be right, made from corpora that were labelled for other figures."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import pymupdf

from evaluation.bench import Bench, NotMeasured, Record, group_by
from evaluation.metrics.letters import fold, letters
from evaluation.peers.tools import PYMUPDF4LLM, RAW, installed

REPORT_PAGES = range(10, 40)  # from 0, past the front matter
PICTURE_DPI = 200
PICTURED_PAGES = 5  # of one document
MARGIN = 10  # points above and below a table
EMPTY = {"text": "", "row_span": 1, "column_span": 1}
MARKUP = re.compile(r"</?\w+>|<!--.*?-->|==> picture .*? <==|-+ (?:Start|End) of picture text -+")


@dataclass
class Clean:
    """A PDF, and the right conversion of some of its pages."""

    source: str
    name: str  # of the PDF that it was made from
    pdf: bytes
    pages: dict[int, str]


def converted_pages(bench: Bench) -> Iterator[Clean]:
    """pymupdf4llm's Markdown, where it has the very letters and numbers that poppler reads. Also as pictures."""
    peers = list(installed(bench, PYMUPDF4LLM, RAW))
    if len(peers) < 2:
        raise NotMeasured("it takes pymupdf4llm and pdftotext")
    folder, audited = bench.scratch("excerpts"), bench.pdfs("audit")
    reports = {name: excerpt(path, folder) for name, path in bench.pdfs("digital").items() if name not in audited}
    pdfs = reports | bench.pdfs("order")
    markdown, plain = (peer.read(bench, {name: [path] for name, path in pdfs.items()}) for peer in peers)
    for name, path in pdfs.items():
        pages = {
            page: text
            for (document, page), text in markdown.items()
            if document == name and letters(text) and tokens(MARKUP.sub(" ", text)) == tokens(plain[name, page])
        }
        if pages:
            yield Clean("converted", name, path.read_bytes(), pages)
            pdf, pictures, texts = pymupdf.open(path), pymupdf.open(), dict[int, str]()
            # Poppler does not vouch for the text in an image.
            for page in islice((page for page in pages if not pdf[page - 1].get_image_info()), PICTURED_PAGES):
                add_picture(pictures, pdf[page - 1])
                texts[len(texts) + 1] = pages[page]
            if texts:
                yield Clean("converted, as pictures", name, pictures.tobytes(no_new_id=True), texts)


def true_tables(bench: Bench) -> Iterator[Clean]:
    """Each table cut from its page, with its labelled cells as HTML. Also as a picture."""
    pdfs = bench.pdfs("tables")
    for name, cells in group_by(bench.labels("tables", "cells.jsonl"), "document").items():
        pdf, typeset, pictures, texts = pymupdf.open(pdfs[name]), pymupdf.open(), pymupdf.open(), dict[int, str]()
        for table in group_by(cells, "table").values():
            page = pdf[table[0]["page"] - 1]
            if len(texts) < PICTURED_PAGES and not page.rotation and (area := area_of(table, page)):
                typeset.insert_pdf(pdf, from_page=page.number, to_page=page.number)
                cut_down(typeset[-1], area)
                add_picture(pictures, typeset[-1])
                texts[len(texts) + 1] = as_html(table)
        if texts:
            yield Clean("true tables", name, typeset.tobytes(no_new_id=True), texts)
            yield Clean("true tables, as pictures", name, pictures.tobytes(no_new_id=True), texts)


def transcripts(bench: Bench) -> Iterator[Clean]:
    """Scanned pages of books, with and without a layer, and what people typed from them."""
    pdfs = bench.pdfs("heal")
    for name, labels in group_by(bench.labels("heal"), "document").items():
        pdf, chosen = pymupdf.open(pdfs[name]), labels[::2]
        pdf.select([label["page"] - 1 for label in chosen])
        pages = {page: label["truth"] for page, label in enumerate(chosen, 1)}
        yield Clean("transcripts of scans", name.replace("-", "_"), pdf.tobytes(garbage=1, no_new_id=True), pages)


def excerpt(path: Path, folder: Path) -> Path:
    pdf = pymupdf.open(path)
    pdf.select([page for page in REPORT_PAGES if page < len(pdf)])
    pdf.save(folder / path.name, garbage=1, no_new_id=True)
    return folder / path.name


def tokens(text: str) -> Counter[str]:
    """Letters and numbers, since the two tools join words in different places."""
    return Counter(re.findall(r"[^\W\d_]|\d+(?:[.,]\d+)*", fold(text)))


def cut_down(page: pymupdf.Page, area: pymupdf.Rect) -> None:
    for left, top, right, bottom, *_ in page.get_text("words"):
        if not area.y0 < (middle := (top + bottom) / 2) < area.y1:
            page.add_redact_annot((left, middle - 0.5, right, middle + 0.5), cross_out=False)
    page.apply_redactions(images=0, graphics=0)
    shown = pymupdf.Rect(area.x0, area.y0 - MARGIN, area.x1, area.y1 + MARGIN) & page.rect
    page.set_cropbox(shown * pymupdf.Matrix(1, 0, 0, 1, *page.cropbox_position))


def add_picture(pdf: pymupdf.Document, page: pymupdf.Page) -> None:
    picture = page.get_pixmap(dpi=PICTURE_DPI, colorspace=pymupdf.csGRAY).tobytes("jpeg", jpg_quality=80)
    sheet = pdf.new_page(width=page.rect.width, height=page.rect.height)
    sheet.insert_image(sheet.rect, stream=picture)


def area_of(table: list[Record], page: pymupdf.Page) -> pymupdf.Rect | None:
    """The band of the page that has the table's letters and digits and no others, if there is one."""
    wanted = Counter(letters("".join(cell["text"] for cell in table)))
    words = sorted((word for word in page.get_text("words") if letters(word[4])), key=lambda word: word[1] + word[3])
    for first in range(len(words)):
        left = wanted.copy()
        for last, word in enumerate(words[first:], first):
            left.subtract(letters(word[4]))
            if min(left.values()) < 0:
                break
            if not left.total():
                return pymupdf.Rect(0, words[first][1] - 1, page.rect.width, words[last][3] + 1)
    return None


def as_html(table: list[Record]) -> str:
    taken = {
        (cell["row"] + down, cell["column"] + across): None if down or across else cell
        for cell in table
        for down in range(cell["row_span"])
        for across in range(cell["column_span"])
    }
    rows, columns = (sorted(set(places)) for places in zip(*taken, strict=True))
    lines = []
    for row in rows:
        cells = filter(None, (taken.get((row, column), EMPTY) for column in columns))
        lines.append("<tr>" + "".join(map(cell_as_html, cells)) + "</tr>")
    return "\n".join(["<table>", *lines, "</table>"])


def cell_as_html(cell: Record) -> str:
    text = html.escape(" ".join(cell["text"].split()))
    spans = {"rowspan": cell["row_span"], "colspan": cell["column_span"]}
    return f"<td{''.join(f' {name}={span}' for name, span in spans.items() if span > 1)}>{text}</td>"
