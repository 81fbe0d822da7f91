"""Which columns of a table of anchors cite the page, and which others might."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from pdfassay.errors import InputError
from pdfassay.inputs.locators import Citation, mentioned_page, parse_page
from pdfassay.inputs.sheets import Row
from pdfassay.text.quantities import YEAR


class Kind(Enum):
    """What a heading says of its column."""

    PAGE = auto()
    LAST = auto()  # the end of a range
    PRINTED = auto()  # the number printed on the page
    UNCLEAR = auto()  # it mentions pages, as "Page index" and "Page seen by" do
    UNKNOWN = auto()
    OTHER = auto()  # its numbers are known to be something else


class PossiblePage(NamedTuple):
    """A value that looks like a page, in a column that is not known to hold pages."""

    heading: str
    citation: Citation
    bare: bool  # neither the heading nor the cell speaks of a page


class RowPages(NamedTuple):
    citation: Citation
    possible: list[PossiblePage]


# All in lower case and without accents.
_PAGE = (
    "pages?|pgs?|pag|pagin[ae]s?|seiten?|blatt|bladzijden?|blz|sid[ae]|sidor|sivut?|stron[ay]|stran[ay]|stranka|oldal"
    "|sayfa|halaman|trang|folios?|страниц[аы]|стр|сторінка|σελιδα|[页頁][码碼]?|ページ|페이지|쪽|หนา|صفحة|الصفحة|עמוד"
)
_LAST = "last|end(?:ing|e)?|to|bis|fin|final|hasta|stop"
_PRINTED = "print(?:ed)?|label|gedruckte?|imprimee|impresa"
_QUALIFIER = (
    "s|n|no|nos|nr|num|numbers?|nummer|numero|zahl|номер|番号|de|la|of|the|on|in|pdf|physical|marker|range|first|start(?:ing)?"
    "|begin|from|von|debut|cited?|citation|citee|citada|zitierte|ref|reference|source|src|quoted?|evidence|anchor|answer"
    "|gold|expected|doc|document|report|file|meta|metadata|loc|location"
)
_PAGE_HEADING = re.compile(rf"(?:{_QUALIFIER}|{_LAST}|{_PRINTED})*(?:{_PAGE}|pp?)(?:{_QUALIFIER}|{_LAST}|{_PRINTED})*")
_COUNTS_PAGES = re.compile(r"count|total|anzahl|\A(?:n|no|num|number)(?:of)?pages")
# Columns of our own anchors table, which may be fed back in.
_OWN = frozenset(("found_page", "box_page", "spans_pages", "sentence_spans_pages", "cited_printed_page"))
_NOT_PAGES = frozenset(
    """id document quote handle row column no nr n index unnamed line chunk question item score points weight rank
    rating grade level difficulty priority year version count value answer expected confidence occurrences box
    section chapter table figure paragraph""".split()  # noqa: SIM905
)
_LONGEST_HEADING = 40
_MOST_DIGITS = 4


def number_columns(rows: Sequence[Row]) -> frozenset[str]:
    """The columns that hold nothing but what could be pages: whole numbers other than years, ranges, or `p. 12`."""
    values: dict[str, set[str]] = {}
    for row in rows:
        for key, cell in row.cells.items():
            if cell and _kind(key) is Kind.UNKNOWN:
                values.setdefault(key, set()).add(cell)
    return frozenset(
        key for key, cells in values.items() if all(map(_could_be_page, cells)) and not all(map(YEAR.fullmatch, cells))
    )


def row_pages(row: Row, numbers: frozenset[str]) -> RowPages:
    """The pages that a row cites. Raises InputError if a cell is not understood or two columns disagree."""
    first, last = (_agreed(row, columns(row, kind)) for kind in (Kind.PAGE, Kind.LAST))
    if first.first is not None and last.first is not None and last.first > first.first:
        first = Citation(first.first, last.first, f"{first.first}-{last.first}")
    cited = first if first != Citation() else last
    if cited == Citation() and (printed := _agreed(row, columns(row, Kind.PRINTED))) != Citation():
        cited = Citation(label=printed.label or str(printed.first), printed=True)
    if cited != Citation():
        return RowPages(cited, [])
    # An empty cell under a page heading says that no page is cited, whatever other columns hold.
    has_column = bool(columns(row, Kind.PAGE))
    possible = []
    for key, cell in row.cells.items():
        kind = _kind(key)
        if has_column or not cell or key in ("document", "quote", "handle", "id"):
            continue
        citation = parse_page(cell) if kind is Kind.UNCLEAR or key in numbers else None
        bare = kind is not Kind.UNCLEAR and not mentioned_page(cell)
        if (citation := citation or mentioned_page(cell)) and citation.first is not None:
            possible.append(PossiblePage(row.headers[key] or "without a heading", citation, bare))
    return RowPages(cited, possible)


def columns(row: Row, kind: Kind) -> list[str]:
    """The keys of a row's columns of one kind."""
    keys = [key for key in row.cells if _kind(key) is kind]
    if "found_page" in row.cells and "last_page" in keys:
        keys.remove("last_page")  # ours: where the quote was found to end
    if "page" in keys and "pages" in keys:
        keys.remove("pages")  # the length of the document
    return keys


def _agreed(row: Row, keys: list[str]) -> Citation:
    cited: dict[Citation, str] = {}
    for key in keys:
        if (citation := parse_page(row.cells[key])) is None:
            raise InputError(f"“{row.cells[key]}” is no page number or range.")
        if citation != Citation():
            cited.setdefault(citation, f"“{row.headers[key]}” ({row.cells[key]})")
    if len(cited) > 1:
        rivals = " and ".join(cited.values())
        raise InputError(f"The columns {rivals} cite different pages. Keep one, or head the other “printed page”.")
    return next(iter(cited), Citation())


@lru_cache(maxsize=1024)
def _kind(key: str) -> Kind:
    name = key.partition("#")[0]
    decomposed = unicodedata.normalize("NFKD", name)
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", decomposed)))
    fused = "".join(words)
    if name in _OWN or _COUNTS_PAGES.search(fused):
        return Kind.OTHER
    is_short = len(fused) <= _LONGEST_HEADING
    # A lone p is a page, but "top" and "pin" are not.
    if is_short and _PAGE_HEADING.fullmatch(fused) and (re.search(_PAGE, fused) or {"p", "pp"} & set(words)):
        rest = re.sub(_PAGE, " ", " ".join(words)).split()
        is_last, is_printed = (any(re.fullmatch(pattern, word) for word in rest) for pattern in (_LAST, _PRINTED))
        return Kind.PRINTED if is_printed else Kind.LAST if is_last else Kind.PAGE
    if any(re.match(_PAGE, word) for word in words):
        return Kind.UNCLEAR
    # A first column without a heading is a DataFrame's index.
    return Kind.OTHER if key == "#1" or _NOT_PAGES.intersection(words) else Kind.UNKNOWN


def _could_be_page(cell: str) -> bool:
    citation = parse_page(cell)
    return citation is not None and len(str(citation.first or 0)) <= _MOST_DIGITS
