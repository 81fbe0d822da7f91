"""Glyphs measured along their own baseline, so that one set of rules serves text at any angle."""

import unicodedata
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pdfassay.engines.mupdf.marks import Flags, Indexes, Lengths, Marks

SPACE, SOFT_HYPHEN, UNMAPPED = 0x20, 0xAD, 0xFFFD
FIRST_MARK = 0x300  # no combining mark or right-to-left letter comes before this code point
# Letters average about half an em. Far outside this range, a Type 3 font has misstated its size.
LETTER_WIDTHS = (0.12, 2.0)
FULL_WIDTH = 1.1
INITIAL = 2.0  # a drop capital is at least this many times the size of its text
MOST_SIZES = 20
FEW_SPACES = 0.06  # share of glyphs; text that draws its spaces has more than twice that
LEADER_DOTS, DOT_WIDTHS = 5, (0.15, 0.3)  # ems
POINT_WIDTHS = (0.15, 0.65)  # ems, up to a typewriter's
NO_ROOM = 0.05  # ems
FEW_UNMAPPED = 0.05  # for each mapped glyph
# In vertical writing the pen runs down the middle of the glyphs. A baseline would lie this far to the side, in ems.
VERTICAL_BASELINE = 0.3
SQUARE = 0.999999  # the cosine of an angle too small to matter


@dataclass(slots=True)
class Glyphs:
    """Entry i of every array describes glyph i."""

    codes: NDArray[np.uint32]
    start: Lengths  # along the baseline
    end: Lengths
    base: Lengths  # across it, growing towards the next line
    size: Lengths
    line: NDArray[np.int32]  # MuPDF's line
    mark: Indexes  # the glyph's index in Marks

    def take(self, chosen: Indexes) -> "Glyphs":
        return Glyphs(*(getattr(self, name)[chosen] for name in self.__slots__))

    def without(self, dropped: Indexes | list[int]) -> "Glyphs":
        return self.take(np.delete(np.arange(len(self.codes)), dropped)) if len(dropped) else self


def is_upright(marks: Marks) -> bool:
    """Whether every line runs from left to right."""
    return bool(marks.spans["dx"].min() >= SQUARE) and not marks.spans["vertical"].any()


def along_baselines(marks: Marks, upright: bool) -> Glyphs:
    """Measure each glyph along and across its line. `upright` spares the turning."""
    spans = marks.spans
    if upright:
        start, base = marks.origins.T.copy()
        end, height = _advance(start, base, *marks.boxes.T)
    else:
        start, end, base, height = _turned(marks)
    codes = marks.codes.copy()
    size = _true_size(spans["size"][marks.span], height, end - start, codes)
    return Glyphs(codes, start, end, base, size, spans["line"][marks.span], np.arange(len(codes)))


def _advance(
    start: Lengths, base: Lengths, left: Lengths, top: Lengths, right: Lengths, bottom: Lengths
) -> tuple[Lengths, Lengths]:
    """Where each glyph ends on the baseline, and its height. A slanted glyph's box overhangs both of its ends."""
    overhang = start - left
    if overhang.max() < 0.01:
        return right.copy(), bottom - top
    below, above = bottom - base, base - top
    slant = np.divide(overhang, below, out=np.zeros_like(below), where=below > 0)
    end = right - np.where(slant < 1, slant * above, 0)
    # A mirrored glyph ends before it starts.
    return np.where(right - start < overhang / 2, left, end), bottom - top


def _turned(marks: Marks) -> tuple[Lengths, Lengths, Lengths, Lengths]:
    """The start, end, baseline and height of glyphs that run in any direction."""
    dx, dy, vertical = (marks.spans[field][marks.span] for field in ("dx", "dy", "vertical"))
    x, y = marks.origins.T
    start, base = x * dx + y * dy, y * dx - x * dy
    left, top, right, bottom = marks.boxes.T
    x, y, width, height = (left + right) / 2, (top + bottom) / 2, right - left, bottom - top
    along, across = x * dx + y * dy, y * dx - x * dy
    long, high = width * abs(dx) + height * abs(dy), width * abs(dy) + height * abs(dx)
    end, _ = _advance(start, base, along - long / 2, across - high / 2, along + long / 2, across + high / 2)

    # An oblique glyph does not fill its box, but shares its centre.
    oblique = np.maximum(abs(dx), abs(dy)) < SQUARE
    end = np.where(oblique, 2 * along - start, end)
    high = np.where(oblique, (width + height) / np.maximum(abs(dx) + abs(dy), 1) - abs(end - start), high)
    return (
        np.where(vertical, along - long / 2, start),
        np.where(vertical, along + long / 2, end),
        np.where(vertical, across + VERTICAL_BASELINE * high, base),
        high,
    )


def _true_size(stated: Lengths, height: Lengths, width: Lengths, codes: NDArray[np.uint32]) -> Lengths:
    """OCR layers stretch words to fit, which inflates the stated size. Type 3 fonts may state any size at all.

    TeX's Type 3 fonts draw no spaces, but number some letters as tabs or line feeds, which MuPDF takes for spaces.
    Those are marked in `codes` as unmapped.
    """
    size: Lengths = np.maximum(np.minimum(stated, np.maximum(height * 1.1, stated * 0.4)), np.float32(0.01))
    narrowest, widest = LETTER_WIDTHS
    ems = width / size
    if ems.max() > widest or ems.sum() < narrowest * len(ems):
        sizes, counts = np.unique(stated[(ems > widest) | (ems < narrowest)], return_counts=True)
        for suspect in sizes[counts.argsort(kind="stable")[-MOST_SIZES:]]:
            alike = (stated == suspect) & (width > 0)
            if np.count_nonzero(alike) <= 2 or narrowest < np.median(ems[alike]) < widest:
                continue
            if narrowest * suspect < np.median(width[alike]) < FULL_WIDTH * suspect:
                size[stated == suspect] = suspect  # it is the font's height that is misstated
            else:
                size[stated == suspect] = 2 * np.median(width[alike])
                spaces = alike & (codes == SPACE)
                if np.count_nonzero(spaces) < FEW_SPACES * np.count_nonzero(alike):
                    codes[spaces] = UNMAPPED
    return size


def rare_characters(glyphs: Glyphs) -> list[str]:
    """The distinct characters that may be marks or run from right to left."""
    return [chr(code) for code in set(glyphs.codes[glyphs.codes >= FIRST_MARK].tolist())]


def among(glyphs: Glyphs, characters: list[str]) -> Flags:
    return np.isin(glyphs.codes, list(map(ord, characters)))


def name_leaders(glyphs: Glyphs) -> None:
    """Typesetting programs leave the dots of a leader unmapped. No word is a row of such narrow, equal glyphs."""
    unmapped = glyphs.codes == UNMAPPED
    width = (glyphs.end - glyphs.start) / glyphs.size
    narrow = unmapped & (width > DOT_WIDTHS[0]) & (width < DOT_WIDTHS[1])
    if np.count_nonzero(unmapped & ~narrow) > FEW_UNMAPPED * np.count_nonzero(~unmapped):
        return  # a whole font is unmapped, and may misstate its size too
    alike = narrow[1:] & narrow[:-1] & (abs(np.diff(width)) < 0.005) & (glyphs.base[1:] == glyphs.base[:-1])
    for start, last in np.diff(alike, prepend=False, append=False).nonzero()[0].reshape(-1, 2).tolist():
        if last - start + 1 >= LEADER_DOTS:
            glyphs.codes[start : last + 1] = ord(".")
            if start and glyphs.codes[start - 1] < SPACE:  # the tab that the leader fills
                glyphs.codes[start - 1] = SPACE


def widen_points(glyphs: Glyphs) -> Glyphs:
    """InDesign maps the glyph of a point to a space and a point. The space gets its width, and would part a number."""
    points = ((glyphs.end == glyphs.start) & (glyphs.codes == ord("."))).nonzero()[0]
    if not len(points):
        return glyphs
    # Where ActualText has taken that space away, it leaves a gap after the point.
    following = glyphs.start.take(points + 1, mode="clip")
    gaps = (following - glyphs.start[points]) / glyphs.size[points]
    has_gap = (gaps > POINT_WIDTHS[0]) & (gaps < POINT_WIDTHS[1])
    glyphs.end[points[has_gap]] = following[has_gap]
    spare = points[~has_gap & (points > 0) & (glyphs.codes[points - 1] == SPACE)]
    glyphs.codes[spare - 1] = ord(".")
    return glyphs.without(spare)


def drop_unseen_spaces(glyphs: Glyphs) -> Glyphs:
    """Some programs draw a space under a ligature, or draw one twice. Between letters that touch, it parts nothing."""
    codes, start, end = glyphs.codes, glyphs.start, glyphs.end
    closed = (codes[1:-1] == SPACE) & (abs(start[2:] - end[:-2]) < NO_ROOM * glyphs.size[2:])
    unseen = [
        i + 1
        for i in closed.nonzero()[0].tolist()
        if chr(codes[i]).isalpha() and chr(codes[i + 2]).islower()
        if glyphs.base[i] == glyphs.base[i + 2] and end[i + 2] > start[i + 2]  # ActualText may have no width at all
    ]
    return glyphs.without(unseen)


def name_hyphens(glyphs: Glyphs) -> None:
    """Browsers map the hyphen to a soft one, which would vanish from `-45` and `1-12`.

    It stays soft where it breaks a word at the end of a line, or takes no room.
    """
    for i in (glyphs.codes == SOFT_HYPHEN).nonzero()[0].tolist():
        following = slice(i + 1, i + 3)
        starts = glyphs.start[following][
            (glyphs.codes[following] != SPACE) & (glyphs.line[following] == glyphs.line[i])
        ]
        room = starts.min(initial=glyphs.end[i]) - glyphs.start[i]
        if room > NO_ROOM * glyphs.size[i] and (len(starts) or not chr(glyphs.codes[i - 1]).isalpha()):
            glyphs.codes[i] = ord("-")


def seat_initials(glyphs: Glyphs) -> None:
    """Put a drop capital on the line that it begins, in that line's size."""
    for i in (glyphs.size[:-3] > INITIAL * glyphs.size[2:-1]).nonzero()[0].tolist():
        rest = i + 1 + (glyphs.codes[i + 1] == SPACE)
        letter, size = chr(glyphs.codes[i]), glyphs.size[rest]
        alone = (
            i == 0 or glyphs.size[i - 1] != glyphs.size[i] or abs(glyphs.end[i - 1] - glyphs.start[i]) > glyphs.size[i]
        )
        beside = (
            abs(glyphs.start[rest] - glyphs.end[i]) < 1.5 * size
            and size <= glyphs.base[i] - glyphs.base[rest] < glyphs.size[i]
        )
        if (
            letter.isupper()
            and alone
            and beside
            and chr(glyphs.codes[rest]).isalpha()
            and glyphs.size[i] > INITIAL * size
        ):
            glyphs.base[i:rest], glyphs.size[i:rest], glyphs.line[i:rest] = glyphs.base[rest], size, glyphs.line[rest]
            glyphs.end[i] = glyphs.start[rest]


def seat_marks(glyphs: Glyphs, characters: list[str]) -> Glyphs:
    """Put each combining mark at the end of its letter. Thai fonts shift them about, which is no word break."""
    marks = [character for character in characters if unicodedata.category(character) in ("Mn", "Me")]
    if not marks:
        return glyphs
    is_mark = among(glyphs, marks)
    # Neither a space that only carries a mark, nor a mark that a PDF states both as a glyph and as its ActualText.
    narrow = glyphs.end - glyphs.start < 0.1 * glyphs.size
    spare = is_mark[1:] & ((glyphs.codes[:-1] == glyphs.codes[1:]) | ((glyphs.codes == SPACE) & narrow)[:-1])
    kept = np.append(~spare, True).nonzero()[0]
    is_mark = (is_mark | (narrow & (glyphs.codes == UNMAPPED)))[kept]
    glyphs = glyphs.take(kept)
    letter = np.maximum.accumulate(np.where(is_mark, 0, np.arange(len(is_mark))))
    near = (
        is_mark
        & (abs(glyphs.start - glyphs.end[letter]) < 2 * glyphs.size)
        & (abs(glyphs.base - glyphs.base[letter]) < glyphs.size)
    )
    letter = letter[near]
    glyphs.start[near] = glyphs.end[near] = glyphs.end[letter]
    glyphs.base[near], glyphs.size[near], glyphs.line[near] = (
        glyphs.base[letter],
        glyphs.size[letter],
        glyphs.line[letter],
    )
    return glyphs
