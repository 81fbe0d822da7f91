"""Reading part of one document. This runs in a worker, where a crash or a hang does no harm."""

import json
from dataclasses import asdict
from pathlib import Path

import pyarrow as pa

from pdfassay.engines import poppler
from pdfassay.engines.mupdf import pages as mupdf
from pdfassay.engines.mupdf.layer import Layer, Prover
from pdfassay.errors import DocumentError, InputError
from pdfassay.extract.settings import TextMode
from pdfassay.extract.tasks import PART_PAGES, Header
from pdfassay.inputs.chunk_files import read_chunk_file
from pdfassay.inputs.sheets import read_text
from pdfassay.layout.arrange import lay_out
from pdfassay.layout.line_numbers import with_line_numbers
from pdfassay.layout.pdftotext_boxes import place_words
from pdfassay.page.model import Damage, Page
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason
from pdfassay.runtime.codec import to_table
from pdfassay.runtime.documents import Kind
from pdfassay.settings.run import LimitSettings
from pdfassay.text.lexicon import is_one_word
from pdfassay.text.markers import split_pages

POINTS_PER_INCH = 72
# A supplied page may be a whole book. It may have this many characters for each word that a PDF page may have.
SUPPLIED_CHARACTERS = 25


def read_part(
    path: Path, kind: Kind, first: int, mode: TextMode, limits: LimitSettings, prove: bool = False
) -> pa.Table:
    """A table of Page with the Header as metadata. It holds no document name, since copies share it.

    `prove` checks the glyphs of typeset pages against their print.
    """
    try:
        header, pages = (
            _read_pdf(path, first, mode, limits, prove) if kind == "pdf" else _read_supplied(path, kind, limits)
        )
        if kind != "pdf":
            _check_lengths(pages, limits)
        return to_table(Page, pages).replace_schema_metadata({"header": json.dumps(asdict(header))})
    except (InputError, OSError) as error:
        raise DocumentError("corrupt", str(error)) from None


def _read_pdf(path: Path, first: int, mode: TextMode, limits: LimitSettings, prove: bool) -> tuple[Header, list[Page]]:
    with mupdf.open_pdf(path) as pdf:
        if pdf.page_count > limits.max_pages:
            raise DocumentError(
                "too_large", f"It has {pdf.page_count} pages, more than {limits.max_pages} (max_pages)."
            )
        numbers = range(first, min(first + PART_PAGES, pdf.page_count + 1))
        texts = [] if mode == "auto" else poppler.page_texts(path, mode, first, numbers[-1], limits.timeout)
        # The text of pdftotext is served as it is, so there is nothing to prove.
        prover = _prover() if prove and mode == "auto" else None
        pages = []
        for number, layer in zip(numbers, mupdf.read_pages(pdf, numbers, is_one_word, prover), strict=True):
            _check_size(number, layer, limits)
            reading = (
                lay_out(with_line_numbers(layer.words), "text_layer", layer.surface.rules)
                if mode == "auto"
                else place_words(texts[number - first], layer.words, mode)
            )
            pages.append(Page("", number, reading, layer.surface, layer.damage))
        about = pdf.metadata or {}
        title, producer = (
            (about.get(name) or "").encode(errors="replace").decode().strip() for name in ("title", "producer")
        )
        return Header(pdf.page_count, title or None, producer or None, bool(about.get("encryption"))), pages


def _prover() -> Prover:
    # OpenCV and the rest take a tenth of a second to load, which quality=fast is spared.
    from pdfassay.extract.proof.document import DocumentProver

    return DocumentProver()


def _check_size(number: int, layer: Layer, limits: LimitSettings) -> None:
    if max(layer.surface.width, layer.surface.height) > limits.max_page_inches * POINTS_PER_INCH:
        raise DocumentError("too_large", f"Page {number} is over {limits.max_page_inches:g} inches (max_page_inches).")
    if len(layer.words.text) > limits.max_page_words:
        raise DocumentError("too_large", f"Page {number} has over {limits.max_page_words} words (max_page_words).")


def _check_lengths(pages: list[Page], limits: LimitSettings) -> None:
    most = SUPPLIED_CHARACTERS * limits.max_page_words
    for page in pages:
        if len(page.reading.text) > most:
            limit = f"{most:,} characters ({SUPPLIED_CHARACTERS} times max_page_words)"
            raise DocumentError("too_large", f"Page {page.page} has over {limit}. Mark where its pages begin.")


def _read_supplied(path: Path, kind: Kind, limits: LimitSettings) -> tuple[Header, list[Page]]:
    text = read_text(path)
    if not text:
        raise DocumentError("corrupt", "The file is empty.")
    if kind == "chunks":
        chunks = read_chunk_file(text, path.suffix.lower() == ".jsonl")
        if len(chunks.pages) > limits.max_pages:
            raise DocumentError("too_large", f"It has more than {limits.max_pages} pages (max_pages).")
        return Header(len(chunks.pages), error=chunks.error), chunks.pages
    texts, unmarked = split_pages(text, limits.max_pages)
    pages = [Page("", number, from_plain_text(page, "supplied")) for number, page in enumerate(texts, 1)]
    for number in unmarked:
        pages[number - 1].damage.append(Damage(Reason.MISSING_PAGE, "The supplied text has no marker for this page."))
    return Header(len(pages), unmarked_pages=len(unmarked)), pages
