"""Pages and quotes as people write them: in a cell of a table, or in the free text of a rubric's locator."""

import re
from dataclasses import dataclass

_PAGE_WORD = r"(?:pdf\s+)?(?:pages?|pp?|pgs?)\.?"
_RANGE = r"(?P<first>\d{1,9})(?:(?:\s*===)?\s*(?:[-–—]+|to|and|&)\s*(?:===\s*page\s*)?(?P<last>\d{1,9}))?"
_CELL = re.compile(rf"=*\s*(?:{_PAGE_WORD})?\s*(?:{_RANGE}(?:[.,]0{{1,2}})?|(?P<label>.+?))\.?\s*=*", re.IGNORECASE)
_GROUPED = re.compile(r"(?<![\d.,])([1-9]\d?)[,. \xa0\u202f'’](\d{3})(?![\d,])")
_PRINTED_LABEL = re.compile(r"[ivxlcdm]{1,8}|[a-z]{1,3}[-–. ]?\d{1,4}", re.IGNORECASE)
_NO_PAGE = frozenset(("", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "~", "unknown"))
_MENTION = re.compile(rf"(?P<marker>===\s*)?(?<![^\W_]){_PAGE_WORD}[\s:=#]*{_RANGE}(?:\s*===)?", re.IGNORECASE)
_MARK_PAIRS = (('"“„«', '"”»'), ("'‘", "'’"), ("`", "`"))
_HANDLE_LEAD = re.compile(r"(?:handle|grep(?: -F)?|search(?: for)?)\W*$", re.IGNORECASE)
_UNQUOTED_HANDLE = re.compile(r"(?:search[ _])?handle\s*[:=]\s*(.+)$", re.IGNORECASE)
_PART = r"(?:section|chapter|heading|table|figure|fig|appendix|paragraph|para|column|row|line|footnote|caption)\b"
_NAMES_PART = re.compile(rf"\b{_PART}[^\"“”]{{0,8}}.\Z", re.IGNORECASE)
_DIRECTIONS = re.compile(rf"(?:\w+ )?{_PART}", re.IGNORECASE)
# Fewer words in quotation marks may be the title of a section or table.
_QUOTE_WORDS = 4
_LONGEST_CELL = 100


@dataclass(slots=True, frozen=True)
class Citation:
    """The pages that an anchor names: none, one, a range, or a label such as xii that only print has."""

    first: int | None = None
    last: int | None = None
    label: str | None = None
    printed: bool = False  # the author says that the label is the printed number

    def covers(self, page: int) -> bool:
        """Whether a PDF page is cited. Citing nothing covers every page."""
        return self.label is None if self.first is None else self.first <= page <= (self.last or self.first)


@dataclass(slots=True)
class Evidence:
    """One quote of a rubric's evidence record."""

    quote: str
    citation: Citation
    mention: tuple[int, int] | None  # where in the locator its page numbers stand
    handle: str | None = None


def parse_page(cell: str) -> Citation | None:
    """None if the cell is not understood."""
    if cell.casefold() in _NO_PAGE:
        return Citation()
    found = _CELL.fullmatch(_GROUPED.sub(r"\1\2", cell)) if len(cell) <= _LONGEST_CELL else None
    if found and found["first"]:
        return _citation(found)
    return Citation(label=found["label"]) if found and _PRINTED_LABEL.fullmatch(found["label"]) else None


def mentioned_page(text: str) -> Citation | None:
    """The page that a short free text names, as in `Table 2, p. 14`."""
    mentions = _mentions(text, []) if len(text) <= _LONGEST_CELL else []
    return _citation(mentions[0]) if mentions else None


def parse_locator(locator: str, notes: str) -> list[Evidence]:
    """One entry for each quote, with the page named nearest to it. A locator of a chunk or a table row gives none."""
    in_locator, in_notes = _quoted(locator), _quoted(notes)
    handles = [
        text[a:b] for text, spans in ((locator, in_locator), (notes, in_notes)) for a, b in spans if _is_handle(text, a)
    ]
    mentions = _mentions(locator, in_locator)
    quotes = [(locator[a:b], a) for a, b in in_locator if not _is_handle(locator, a)]
    noted = [(notes[a:b], 0) for a, b in in_notes if not _is_handle(notes, a)]
    if not handles and (unquoted := _UNQUOTED_HANDLE.search(notes)):
        handles, notes = [unquoted[1].strip()], notes[: unquoted.start()]
    if not any(_is_passage(quote) for quote, _ in quotes):
        after_page = locator[mentions[-1].end() :] if mentions and not in_locator else ""
        titles = [(quote, at) for quote, at in quotes if _NAMES_PART.search(locator[:at])]
        ranked = (
            [(_after_colon(after_page), len(locator))] if _is_passage(_after_colon(after_page)) else [],
            noted if any(_is_passage(quote) for quote, _ in noted) else [],
            [quote for quote in quotes if quote not in titles],
            [(bare, len(locator))] if (bare := _unmarked_quote(after_page)) else [],
            noted,
            titles,
            [(notes.strip(), len(locator))] if mentions and notes.strip() and not in_notes else [],
        )
        quotes = next(filter(None, ranked), [])
    evidence = []
    for quote, at in quotes or [(handle, 0) for handle in handles]:
        mention = _mention_for(
            at, mentions, page_first=bool(mentions) and mentions[0].start() < (quotes or [("", 0)])[0][1]
        )
        span = (mention.start("first"), max(mention.end("first"), mention.end("last"))) if mention else None
        mention = mention or next(iter(_mentions(notes, in_notes)), None)
        evidence.append(Evidence(quote.strip(), _citation(mention) if mention else Citation(), span))
    for entry in evidence:
        own = [handle for handle in handles if handle in entry.quote or len(evidence) == 1]
        entry.handle = own[0] if own else None
    return evidence


def _citation(found: re.Match[str]) -> Citation:
    first, last = found["first"], found["last"]
    if last is None:
        return Citation(int(first))
    # 112-15 ends on 115. 3-12 may also be how a chapter's pages are numbered in print.
    end = int(first[: max(len(first) - len(last), 0)] + last)
    return Citation(int(first), max(end, int(first)), f"{first}-{last}")


def _quoted(text: str) -> list[tuple[int, int]]:
    """The outermost quotations, in the first kind of marks that the text uses."""
    for openers, closers in _MARK_PAIRS:
        spans: list[tuple[int, int]] = []
        depth = start = 0
        for mark in re.finditer(f"[{openers}{closers}]", text):
            at = mark.start()
            before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
            if mark[0] in openers and (before.isspace() or before in "([:=—–") and not after.isspace():
                start, depth = start if depth else at + 1, depth + 1
            elif after.isalnum() and before.isalnum():
                continue  # an apostrophe
            elif depth:
                depth -= 1
                spans += [] if depth else [(start, at)]
            elif spans:
                spans[-1] = (spans[-1][0], at)  # what seemed to close it was an inch mark or a plural's apostrophe
        if depth:
            spans.append((start, len(text.rstrip(closers))))
        if spans := [(a, b) for a, b in spans if text[a:b].strip()]:
            return spans
    return []


def _is_handle(text: str, start: int) -> bool:
    return bool(_HANDLE_LEAD.search(text[max(start - 20, 0) : start]))


def _mentions(text: str, quoted: list[tuple[int, int]]) -> list[re.Match[str]]:
    """A page marker outranks any other mention, and a printed number counts only where it is alone."""
    mentions = [m for m in _MENTION.finditer(text) if not any(a <= m.start() < b for a, b in quoted)]
    unprinted = [m for m in mentions if not text[: m.start()].rstrip().casefold().endswith("printed")]
    return [m for m in mentions if m["marker"]] or unprinted or mentions


def _mention_for(at: int, mentions: list[re.Match[str]], page_first: bool) -> re.Match[str] | None:
    near = [m for m in reversed(mentions) if m.start() < at] if page_first else [m for m in mentions if m.start() >= at]
    return next(iter(near or mentions[-1:]), None)


def _is_passage(text: str) -> bool:
    return len(text.split()) >= _QUOTE_WORDS


def _after_colon(after_page: str) -> str:
    rest = after_page.strip()
    return rest[1:].strip() if rest.startswith((":", "—", "–", "- ", "|")) else ""


def _unmarked_quote(after_page: str) -> str:
    """What follows the page and a colon or dash, or several words after the page, unless they say where to look."""
    rest = after_page.lstrip(",; ").strip()
    quote = _after_colon(after_page) or (rest if _is_passage(rest) else "")
    return "" if _DIRECTIONS.match(quote) else quote
