"""A results folder held in memory, to verify quotes and to look things up in milliseconds."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, overload

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from PIL import Image

from pdfassay.anchors.body import damage_under
from pdfassay.anchors.claims import Claim
from pdfassay.anchors.corpus_search import CorpusSearch
from pdfassay.anchors.handles import best_handle
from pdfassay.anchors.print_checks import ImageResult, check_claims, settle
from pdfassay.anchors.records import AnchorCheck
from pdfassay.anchors.search import DocumentSearch
from pdfassay.anchors.verdicts import Verdict, judge, readable_document, refuse
from pdfassay.api.files import ExtractedPage, extracted_page
from pdfassay.api.finished_run import FinishedRun
from pdfassay.api.frames import File, to_frame
from pdfassay.api.show import CROP_DPI, PAGE_DPI, quoted_place
from pdfassay.arrays import Box
from pdfassay.errors import InputError
from pdfassay.export.cells import cell_rows
from pdfassay.export.markdown.document import page_markdown
from pdfassay.export.markdown.passages import passages_by_page
from pdfassay.inputs.anchors import Anchor, anchors_from_records
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.page.served import ServedPage
from pdfassay.report.pictures import Mark, draw_file
from pdfassay.runtime.codec import to_table

Quote: TypeAlias = str | Mapping[str, Any]

# Points of the page that a crop shows around its box.
CROP_MARGIN = 24
# Pages on each side that are consulted on how a page's hyphenated words are spelled.
NEAR_PAGES = 5
# Characters on each side of a search hit.
HIT_CONTEXT = 80
# Of the documents that hold a quote, the one that gives the earliest of these is reported.
_BEST_FIRST = ("verified", "wrong_page", "damaged", "quarantined", "unreadable", "not_found")
_MOST_REMEMBERED = 100_000


@dataclass(frozen=True, slots=True)
class SearchHit:
    document: str
    page: int
    text: str  # as it is served
    context: str
    trusted: bool
    box: Box | None


def open_results(results: File = "results") -> "OpenResults":
    """Read a finished run into memory. Raises InputError if the folder holds none that this version can read."""
    return OpenResults(Path(results))


class OpenResults:
    """Nothing is ever written to the folder. It is read again when a later run has finished or the reviews change."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = Path(os.path.abspath(folder)), threading.RLock()  # noqa: PTH100
        self._load()

    @property
    def documents(self) -> dict[str, int]:
        """The number of pages of each document that could be read."""
        with self._lock:
            self._refresh()
            return {name: len(document.pages) for name, document in self._corpus.documents.items()}

    @overload
    def verify(
        self,
        quote: pd.DataFrame,
        document: str | None = ...,
        page: int | str | None = ...,
        *,
        row: str | None = ...,
        column: str | None = ...,
    ) -> pd.DataFrame: ...

    @overload
    def verify(
        self,
        quote: Quote,
        document: str | None = ...,
        page: int | str | None = ...,
        *,
        row: str | None = ...,
        column: str | None = ...,
    ) -> AnchorCheck: ...

    @overload
    def verify(
        self,
        quote: list[Quote] | list[str] | list[dict[str, Any]],
        document: str | None = ...,
        page: int | str | None = ...,
        *,
        row: str | None = ...,
        column: str | None = ...,
    ) -> list[AnchorCheck]: ...

    def verify(
        self,
        quote: Quote | Iterable[Quote] | pd.DataFrame,
        document: str | None = None,
        page: int | str | None = None,
        *,
        row: str | None = None,
        column: str | None = None,
    ) -> AnchorCheck | list[AnchorCheck] | pd.DataFrame:
        """The workflow's verdict on a quote or a record, on each of a list, or on each row of a DataFrame.

        Records and DataFrames have the columns of a file of anchors. The other arguments fill in what they leave out.
        """
        defaults = {"document": document, "page": page, "row": row, "column": column}
        if isinstance(quote, pd.DataFrame):
            records = quote.astype(object).where(quote.notna(), None).to_dict("records")
            checks = self.verify_anchors(anchors_from_records(records, defaults))
            return to_frame(to_table(AnchorCheck, checks)).set_axis(quote.index)
        if isinstance(quote, str | Mapping) or not isinstance(quote, Iterable):
            return self.verify_anchors(anchors_from_records([quote], defaults))[0]
        return self.verify_anchors(anchors_from_records(quote, defaults))

    def verify_anchors(self, anchors: Iterable[Anchor]) -> list[AnchorCheck]:
        """As `verify`, for anchors that were read from a file."""
        with self._lock:
            self._refresh()
            return [self._check(anchor, number) for number, anchor in enumerate(anchors, 1)]

    def page(self, document: str, page: int) -> ExtractedPage:
        """A page's served text, with its verdict and its damage."""
        served, pages = self._page(document, page), self._document(document).pages
        near = [pages[n] for n in range(page - NEAR_PAGES, page + NEAR_PAGES + 1) if n in pages]
        return extracted_page(served, page_markdown(served, passages_by_page(near)[page - near[0].page]))

    def table(self, document: str, page: int, number: int = 1) -> pd.DataFrame:
        """The cells of a page's first table, or of a later one, with those of its parts on other pages."""
        served = self._page(document, page)
        if not 1 <= number <= len(served.tables):
            raise InputError(f"Page {page} of {served.document} has no table {number}. It has {len(served.tables)}.")
        cells = _cells_of(self._document(document))
        on_page = pc.unique(cells.filter(pc.field("page") == page)["table"])
        return to_frame(cells.filter(pc.field("table") == on_page[min(number, len(on_page)) - 1]))

    def crop(
        self, document: str, page: int | None = None, *, quote: str | None = None, box: Box | None = None
    ) -> Image.Image:
        """The print of a page, of a box on it in points, or of a quote or the passage nearest to it."""
        if quote is not None:
            page, box = quoted_place(self.verify(quote, document, page))
        served, job = self._page(document, 1 if page is None else page), self._run.job
        if served.surface is None:
            raise InputError(f"{served.document} is text, and has no page to draw.")
        clip = None
        if box is not None:
            left, top, right, bottom = box
            if max(left, 0) >= min(right, served.surface.width) or max(top, 0) >= min(bottom, served.surface.height):
                raise InputError(f"The box {box} is not (left, top, right, bottom) of an area on the page.")
            clip = left - CROP_MARGIN, top - CROP_MARGIN, right + CROP_MARGIN, bottom + CROP_MARGIN
        path, marks = job.path(self._run.documents[served.document]), [Mark(box, "match")] if box and quote else []
        return job.call(draw_file, path, served.page, marks, CROP_DPI if box else PAGE_DPI, clip)

    def search(self, text: str, document: str | None = None, limit: int = 20) -> list[SearchHit]:
        """Where some words stand, whatever their case, punctuation and line breaks. A hit is not a verified quote."""
        if not any(map(str.isalnum, text)) or limit < 1:
            raise InputError("A search needs a letter or a digit, and a limit of 1 or more.")
        with self._lock:
            self._refresh()
            return list(islice(self._hits(text, self._document(document).name if document else None), limit))

    def _load(self) -> None:
        run = FinishedRun.read(self._folder)
        self._corpus = CorpusSearch(DocumentSearch(pages, run.job.settings.ellipsis_skip) for pages in run.served())
        self._run, self._names = run, DocumentNames(run.documents.values())
        self._images: dict[Claim, ImageResult] = {}
        for document in self._corpus.documents.values():
            document.is_word("word")  # Loads its word list, so that no quote waits for that.

    def _refresh(self) -> None:
        if self._run.is_outdated():
            self._load()

    def _document(self, name: str) -> DocumentSearch:
        with self._lock:
            self._refresh()
            found = self._named(Anchor("", "", name))
            if isinstance(found, Verdict):
                raise InputError(found.check.reason)
            return found

    def _named(self, anchor: Anchor) -> DocumentSearch | Verdict:
        found = readable_document(anchor, self._names, self._run.documents)
        if isinstance(found, Verdict):
            return found
        return self._corpus.documents.get(found) or refuse(
            anchor, "unreadable", "The document has no served pages.", found
        )

    def _page(self, document: str, page: int) -> ServedPage:
        search = self._document(document)
        if page not in search.pages:
            raise InputError(f"There is no page {page!r}. Those of {search.name} count from 1 to {len(search.pages)}.")
        return search.pages[page]

    def _check(self, anchor: Anchor, number: int) -> AnchorCheck:
        best: Verdict | None = None
        for verdict in map(self._settled, self._judged(anchor)):
            best = min(best or verdict, verdict, key=_rank)
            if best.check.status == "verified":
                break
        if best is None or (not anchor.document and best.check.status == "not_found" and not best.check.suggestion):
            best = refuse(anchor, "not_found", "The quote was found in no document.")
        counts = {handle: self._corpus.count(handle) for handle in best.handles}
        handle = best_handle(best.handles, {handle: count or sys.maxsize for handle, count in counts.items()})
        best.check.anchor_number, best.check.handle = number, handle
        best.check.handle_occurrences = counts[handle] if handle else None
        return best.check

    def _judged(self, anchor: Anchor) -> Iterable[Verdict]:
        settings = self._run.job.settings
        if not anchor.document and not anchor.problem:
            return self._corpus.judge_anywhere(anchor, settings)
        found = self._named(anchor)
        return [found if isinstance(found, Verdict) else judge(anchor, found, settings)]

    def _settled(self, verdict: Verdict) -> Verdict:
        claims = [claim for outcome in verdict.outcomes for claim in outcome.deciding_claims]
        images = {claim: self._images[claim] for claim in claims if claim in self._images}
        if unseen := [claim for claim in claims if claim not in images]:
            images |= check_claims(self._run.job, unseen, self._run.documents)
            if len(self._images) < _MOST_REMEMBERED:
                self._images |= {claim: image for claim, image in images.items() if not image.error}
        return settle(verdict, images)

    def _hits(self, text: str, document: str | None) -> Iterator[SearchHit]:
        for owner, place in self._corpus.find(text, document):
            page, (_, start, end) = owner.pages[place.page], place
            served = page.reading.text
            context = " ".join(served[max(start - HIT_CONTEXT, 0) : end + HIT_CONTEXT].split())
            trusted = not page.score.quarantined and not damage_under([place], owner.pages)
            yield SearchHit(owner.name, page.page, served[start:end], context, trusted, page.reading.box_of(start, end))


@lru_cache(maxsize=4)
def _cells_of(document: DocumentSearch) -> pa.Table:
    return cell_rows(list(document.pages.values()))


def _rank(verdict: Verdict) -> tuple[int, int]:
    check = verdict.check
    order = _BEST_FIRST.index(check.status) if check.status in _BEST_FIRST else len(_BEST_FIRST)
    # Without the quote, a document that merely cites a quarantined page is no nearer than any other.
    is_absent = check.found_page is None
    return len(_BEST_FIRST) + (check.suggestion is None) if is_absent else order, len(check.differences or "")
