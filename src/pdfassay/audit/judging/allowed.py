"""Differences that are no fault: running heads, list and footnote marks, picture descriptions, spanned cells."""

import re
import unicodedata
from collections import Counter
from functools import cached_property, lru_cache

from rapidfuzz import fuzz

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import UNKNOWN_GLYPH, digits, is_year
from pdfassay.audit.reference import Reference
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.markup import ITALIC_LINE
from pdfassay.layout.margins import PAGE_NUMBER, outer_lines
from pdfassay.page.model import OVERLAYS, Role
from pdfassay.text.alignment import SYMBOL_LETTERS, overlaps
from pdfassay.text.keyed import SEGMENT, text_key, without_accents
from pdfassay.text.negations import negations
from pdfassay.text.tiling import FIRM, Range

_LIST_MARK = re.compile(r"[ \t]*(?:\(?\w{1,3}[.)]|[a-zØ§])(?:[ \t]|$)", re.M)
_BULLET = re.compile(r"(?:^|\n)[ \t]*[-*+•] +\W*$")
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
# The most letters that one glyph stands for.
_LIGATURE = 3


class Excuses:
    def __init__(self, reference: Reference, converted: ConvertedPage) -> None:
        self._reference, self._converted = reference, converted
        self._source, self._markdown = reference.keyed, converted.keyed

    def remainder(self, difference: Difference) -> Difference | None:
        """What is left of a difference once the excusable is taken off its ends."""
        theirs, ours = self._source.key[slice(*difference.source)], self._markdown.key[slice(*difference.markdown)]
        if self._is_mark(difference) or self._is_spelling(difference):
            return None
        versions = (
            bool(digits(theirs) and ours.isdigit() and len(theirs) <= len(ours) + 2)
            or fuzz.ratio(theirs, ours) >= _VERSION
        )
        if versions and not self._is_description(difference.markdown):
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
        if max(difference.lost, difference.added) > 2 * FIRM:
            return False
        sides = ((self._source, difference.source), (self._markdown, difference.markdown))
        theirs, ours = (keyed.key[slice(*span)] for keyed, span in sides)
        printed, written = (keyed.before(span[0]) + keyed.slice(*span) + keyed.before(span[1]) for keyed, span in sides)
        if _LOOSE_ACCENT.search(printed + written) and without_accents(theirs) == without_accents(ours):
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
        if not difference.lost and markdown.boundaries[at] == SEGMENT and markdown.key[at:end].isdigit():
            # A list with bullets on the page and numbers in the Markdown.
            return bool(
                _NUMBERED_ITEM.match(markdown.text, markdown.starts[at]) and source.before(place).strip(" \n.:;,")
            )
        return False

    def is_set_aside(self, span: Range) -> bool:
        """Whether the conversion has these words of the page in a comment or in a picture's description."""
        asides = _asides_key(self._converted.asides)
        return all(
            (end - start >= FIRM or self._source.is_segment(start, end)) and self._source.key[start:end] in asides
            for start, end in self._source.pieces(*span, SEGMENT)
        )

    def _may_be_dropped(self, piece: Range) -> bool:
        """Readers of the Markdown never see what is set aside, so it may be a head, a caption or a label only."""
        if self.is_furniture(piece):
            return True
        if not self.is_set_aside(piece):
            return False
        reading, line = self._reference.reading, self._reference.line(piece[0])
        is_label = self._reference.may_have_pictures and len(reading.lines[line - 1].split()) <= _LABEL_WORDS
        return (
            is_label or reading.role_of(line) == Role.CAPTION or line in outer_lines(reading, self._reference.surface)
        )

    def _may_be_added(self, piece: Range) -> bool:
        if piece in self._converted.labels or self._is_description(piece):
            return True
        key = self._markdown.key[slice(*piece)]
        if self._reference.is_ocr and self._markdown.is_segment(*piece) and PAGE_NUMBER.fullmatch(key):
            # OCR often overlooks a lone page number.
            at_an_end = piece[0] == 0 or piece[1] == len(self._markdown.key)
            if at_an_end and not any(piece in row for row in self._converted.rows):
                return True
        return piece in self._spanned

    def _is_description(self, piece: Range) -> bool:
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
        """Pipe tables cannot span, so converters repeat a heading in each cell that it covers, or make one up."""
        key, spanned = self._markdown.key, set()
        rows = self._converted.rows
        for number, row in enumerate(rows):
            texts = [key[slice(*cell)] for cell in row]
            around = [
                [key[slice(*cell)] for cell in other]
                for other in rows[max(0, number - 1) : number + 2]
                if other is not row
            ]
            if texts in around:
                continue  # a row written twice
            for index, text in enumerate(texts):
                beside = text in texts[max(0, index - 1) : index] + texts[index + 1 : index + 2]
                above = any(text in other for other in around)
                may_span = len(text) >= FIRM or self._converted.is_heading(row[index][0])
                repeated = (is_year(text) and beside) if text.isdigit() else (beside or above)
                if _EMPTY_HEADING.fullmatch(text) or (may_span and repeated):
                    spanned.update(self._markdown.pieces(*row[index], SEGMENT))
        return spanned

    @cached_property
    def _furniture(self) -> set[int]:
        return set(self._reference.reading.lines_of(Role.FURNITURE, Role.MARGINAL, *OVERLAYS))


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
