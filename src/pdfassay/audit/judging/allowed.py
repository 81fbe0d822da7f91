"""Differences that are no fault: running heads, list and footnote marks, picture descriptions, spanned cells."""

import re
import unicodedata
from collections import Counter
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, Difference
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits, is_year
from pdfassay.inputs.conversions.converted import heading_rows
from pdfassay.inputs.conversions.markup import ITALIC_LINE
from pdfassay.layout.margins import PAGE_NUMBER, outer_lines
from pdfassay.page.model import OVERLAYS, Role
from pdfassay.text.alignment import SYMBOL_LETTERS, overlaps
from pdfassay.text.keyed import SEGMENT, text_key, without_accents
from pdfassay.text.negations import negations
from pdfassay.text.tiling import FIRM, Range

_LIST_MARK = re.compile(r"[ \t]*(?:\(?\w{1,3}[.)]|[a-zØ§])(?:[ \t]|$)", re.M)
_BULLET = re.compile(r"(?:^|\n)[ \t]*[-*+•] +\W*$")
_PRINTED_BULLET = re.compile("(?:^|\n) *[•·\u2190-\u21ff\u25a0-\u27bf] +$")
_NUMBERED_ITEM = re.compile(r"\d{1,3}[.)] ")
_DESCRIPTION = re.compile(
    rf"\[[^\[\]]{{1,40}}:[^\[\]]+\]|^[^\w\n]{{0,8}}\[[^\[\]]{{6,}}\][^\w\n]{{0,8}}$|^{ITALIC_LINE}.+", re.M
)
_LOOSE_ACCENT = re.compile("[¨´`ˆ˜¸ˇ˘˙˚˝¯]")
_EMPTY_HEADING = re.compile(r"col\d{1,2}|unnamed\d{1,2}")
# Similarity, of 100, from which the Markdown has its own version of a running head and has not dropped it.
_VERSION = 60
# Share of the page from which an image is more than a logo, so that a line in italics may describe it.
_FIGURE = 0.03
_LIST_INDENT = 40
_LABEL_WORDS = 4
# Rows that may head a table of words alone.
_TOP_ROWS = 3
# Letters of a value such as x, NA or yes, which is no heading.
_ANSWER = 3
# The most letters that one glyph stands for.
_LIGATURE = 3
_AS_LETTERS = str.maketrans("∑∏∈∅", "ΣΠεØ")
_RAISED = frozenset("⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ")
_FOOTNOTE_MARK = re.compile(r"\w{1,2}(?:,\w{1,2})*")
# What a footnote's mark follows. After a number, a unit or a symbol, a raised figure is an exponent.
_FOOTNOTED = re.compile(r"(?:[^\W\d_]{4}|[^\W\d_]{3}[.,;:)\"”’]{1,3}|\d{4}[.,;:)]{1,2}|[%\]”]\.?)\Z")


class Excuses:
    def __init__(self, page: Comparison) -> None:
        self._keys, self._unmatched, self._added = page.keys, page.tiling.source_free, page.tiling.markdown_free
        self._reference, self._converted = page.reference, page.converted
        self._source, self._markdown, self._in_tables = page.source, page.markdown, page.in_tables

    def remainder(self, difference: Difference) -> Difference | None:
        """What is left of a difference once the excusable is taken off its ends."""
        theirs, ours = self._keys(difference)
        if self._is_mark(difference) or self._is_spelling(difference) or self._is_footnote_mark(difference):
            return None
        unrepeated = (word for word in self._markdown.pieces(*difference.markdown) if word not in self._spanned)
        if self._spanned and theirs == "".join(self._markdown.key[slice(*word)] for word in unrepeated):
            return None
        versions = (
            bool(digits(theirs) and ours.isdigit() and len(theirs) <= len(ours) + 2)
            or fuzz.ratio(theirs, ours) >= _VERSION
        )
        if versions and not self.is_description(difference.markdown):
            return difference
        lost = self._source.pieces(*difference.source, SEGMENT)
        added = self._markdown.pieces(*difference.markdown, SEGMENT)
        left = Difference(
            _hull([piece for piece in lost if not self._may_be_dropped(piece)], difference.source),
            _hull([piece for piece in added if not self._may_be_added(piece)], difference.markdown),
        )
        return left if (left.lost or left.added) and not self._is_mark(left) else None

    def is_furniture(self, span: Range) -> bool:
        return {self._reference.line(span[0]), self._reference.line(span[1] - 1)} <= self._furniture

    def _is_spelling(self, difference: Difference) -> bool:
        """Whether the two print the same, as far as the text layer can tell."""
        if max(difference.lost, difference.added) > PASSAGE:
            return False
        sides = ((self._source, difference.source), (self._markdown, difference.markdown))
        theirs, ours = self._keys(difference)
        printed, written = (keyed.before(span[0]) + keyed.slice(*span) + keyed.before(span[1]) for keyed, span in sides)
        if _LOOSE_ACCENT.search(printed + written) and without_accents(theirs) == without_accents(ours):
            return True
        if text_key(printed.translate(_AS_LETTERS)) == text_key(written.translate(_AS_LETTERS)):
            return True
        # Thai fonts draw one vowel in two parts, which text layers double, reorder, or half replace with a space.
        if _in_parts(theirs) == _in_parts(ours.replace("ำ", "า") if " า" in printed else ours):
            return True
        if (theirs, ours) == ("า", "") and self._source.key[difference.source[0] - 1] == "ำ":
            return True
        # A glyph without a character may be any letter, mark or ligature.
        unknown = len(UNKNOWN_GLYPH.findall(printed))
        if not unknown or digits(theirs + ours) or negations(printed) != negations(written):
            return False
        missing = Counter(_in_parts(ours))
        missing.subtract(_in_parts(theirs))
        return min(missing.values(), default=0) >= 0 and missing.total() <= _LIGATURE * unknown

    def _is_mark(self, difference: Difference) -> bool:
        source, markdown = self._source, self._markdown
        (place, _), (at, end) = difference.source, difference.markdown
        if difference.added and difference.lost <= SYMBOL_LETTERS and (at, end) in self._converted.labels:
            return True
        if not difference.added and overlaps(self._converted.formulas, at - 1, end + 1):
            # Fonts for formulas give their sums, roots and brackets the codes of letters.
            words = [source.key[slice(*word)] for word in source.pieces(*difference.source)]
            if all(len(word) == 1 and word.isalpha() for word in words):
                return True
        if not difference.added and difference.lost <= SYMBOL_LETTERS and source.boundaries[place] == SEGMENT:
            line_start = source.text.rfind("\n", 0, source.starts[place]) + 1
            mark = _LIST_MARK.match(source.text, line_start)
            return bool(
                mark
                and mark.end() >= source.span(*difference.source)[1]
                and _BULLET.search(markdown.before(at)[-_LIST_INDENT:])
            )
        if not difference.lost and markdown.boundaries[at] == SEGMENT and source.before(place).strip(" \n.:;,"):
            # For the page's bullet, a number, or the letter that stands for it in a symbol font.
            if markdown.key[at:end].isdigit():
                return bool(_NUMBERED_ITEM.match(markdown.text, markdown.starts[at]))
            return difference.added == 1 and bool(_PRINTED_BULLET.search(source.before(place)))
        return False

    def _is_footnote_mark(self, difference: Difference) -> bool:
        """Whether all that is lost is a mark that refers to a footnote, or the one that opens the note."""
        source, (left, right) = self._source, self._source.span(*difference.source)
        if difference.added or not _FOOTNOTE_MARK.fullmatch(mark := source.text[left:right]):
            return False
        reading, line = self._reference.reading, self._reference.line(difference.source[0])
        is_raised = set(mark) <= _RAISED | {","}
        if not source.text[reading.line_starts[line - 1] : left].strip():
            block = reading.block_of(line)
            opens_note = block is not None and (block.role, block.first_line) == (Role.FOOTNOTE, line)
            return (is_raised or (opens_note and mark.isdigit())) and source.key[difference.source[1] :][:1].isalpha()
        has_note = mark[0].isdigit() and re.search(rf"(?m)^ *{mark.split(',')[0]} ?[A-Z]", source.text[right:])
        return bool((is_raised or has_note) and _FOOTNOTED.search(source.text[max(0, left - FIRM) : left]))

    def is_set_aside(self, span: Range) -> bool:
        """Whether the conversion has these words of the page in a comment or in a picture's description."""
        asides = _asides_key(self._converted.asides)
        return all(
            (end - start >= FIRM or self._source.is_segment(start, end)) and self._source.key[start:end] in asides
            for start, end in self._source.pieces(*span, SEGMENT)
        )

    def _may_be_dropped(self, piece: Range) -> bool:
        """Readers of the Markdown never see what is set aside, so it may be a head, a caption or a label only."""
        if self.is_furniture(piece) or self._is_matched_in_furniture(piece):
            return True
        if not self.is_set_aside(piece):
            return False
        reading, line = self._reference.reading, self._reference.line(piece[0])
        is_label = self._reference.may_have_pictures and len(reading.lines[line - 1].split()) <= _LABEL_WORDS
        return (
            is_label or reading.role_of(line) == Role.CAPTION or line in outer_lines(reading, self._reference.surface)
        )

    def _is_matched_in_furniture(self, piece: Range) -> bool:
        """Whether the conversion has these words, but they were matched to the same ones in a dropped running head."""
        words = self._source.key[slice(*piece)]
        for line in self._furniture:
            start, end = self._reference.range_of_lines(line)
            at = self._source.key.find(words, start, end)
            is_dropped = 2 * self._unmatched.count(1, start, end) > end - start
            if at >= 0 and is_dropped and not any(self._unmatched[at : at + len(words)]) and not words.isdigit():
                return True
        return False

    def _may_be_added(self, piece: Range) -> bool:
        if piece in self._converted.labels or self.is_description(piece):
            return True
        key = self._markdown.key[slice(*piece)]
        if self._reference.is_ocr and self._markdown.is_segment(*piece) and PAGE_NUMBER.fullmatch(key):
            # OCR often overlooks a lone page number.
            at_an_end = piece[0] == 0 or piece[1] == len(self._markdown.key)
            if at_an_end and not self._converted.is_in_table(*piece):
                return True
        return self._spanned.issuperset(self._markdown.pieces(*piece))

    def is_description(self, piece: Range) -> bool:
        """Wholly in brackets or in italics, and with nothing of the page in it."""
        if piece[0] == piece[1] or not self._reference.may_have_pictures:
            return False
        reference = self._reference
        has_figure = reference.picture_share >= _FIGURE or bool(reference.surface and reference.surface.drawn)
        left, right = self._markdown.span(*piece)
        key = self._markdown.key[slice(*piece)]
        return any(
            found.start() <= left and right <= found.end() and (found[0].count("\n") or key == text_key(found[0]))
            for found in self._descriptions
            if has_figure or not found[0].startswith(ITALIC_LINE)
        )

    @cached_property
    def _descriptions(self) -> list[re.Match[str]]:
        return list(_DESCRIPTION.finditer(self._markdown.text))

    @cached_property
    def _spanned(self) -> set[Range]:
        """Words that a converter repeats for each column or row that they span, or makes up for an empty heading."""
        markdown, spanned = self._markdown, set()
        for table in self._converted.tables:
            headings = heading_rows(table)
            keys = {(cell.rows.start, cell.columns.start): markdown.key[slice(*cell.span)] for cell in table}
            rows = {row: [keys[place] for place in places] for row, places in groupby(keys, itemgetter(0))}
            printed = {markdown.key[slice(*cell.span)] for cell in table if not all(self._added[slice(*cell.span)])}
            width = max(cell.columns.stop for cell in table if cell.rows.start >= min(headings, table[-1].rows.start))
            for cell, ((row, column), key) in zip(table, keys.items(), strict=True):
                if rows[row] in (rows.get(row - 1), rows.get(row + 1)) and row >= headings:
                    continue  # a row written twice
                beside = [keys.get((row, column + step), "") for step in (-1, 1)]
                above = [keys.get((row + step, column), "") for step in (-1, 1)]
                is_heading = row < headings or (row < _TOP_ROWS and len(key) > _ANSWER)
                may_span = key in printed and column < width and (len(key) >= FIRM or is_heading or not column)
                is_number = key.isdigit() and not (row < headings or (is_year(key) and key in beside))
                words = markdown.pieces(*cell.span)
                if _EMPTY_HEADING.fullmatch(key) or (may_span and key in beside + above and not is_number):
                    spanned.update(words)
                elif row < headings:  # a heading joined to the level below it
                    shared = max(Prefix.similarity(key, other) for other in beside)
                    if key[:shared] in self._source.key and not key.isdigit():
                        spanned.update(word for word in words if word[1] - cell.span[0] <= shared)
        return spanned

    @cached_property
    def _furniture(self) -> set[int]:
        """The first or last row of a table may look like a running head, until the conversion's table runs into it."""
        reading, furniture = self._reference.reading, set()
        for line in reading.lines_of(Role.FURNITURE, Role.MARGINAL):
            start, end = self._reference.range_of_lines(line)
            if self._in_tables.count(1, start, end) < min(FIRM, (end - start) / 2):
                furniture.add(line)
        return furniture | set(reading.lines_of(*OVERLAYS))


@lru_cache(2)
def _asides_key(asides: str) -> str:
    """The pages of a file without marks all have the same."""
    return text_key(asides)


def _in_parts(key: str) -> list[str]:
    """Thai letters and marks in no order. Any other text stays one piece for each character, in its order."""
    parts = list(unicodedata.normalize("NFKC", key))
    return sorted(parts) if "ํ" in parts and len(parts) <= 6 else parts


def _hull(pieces: list[Range], whole: Range) -> Range:
    return (pieces[0][0], pieces[-1][1]) if pieces else (whole[0], whole[0])
