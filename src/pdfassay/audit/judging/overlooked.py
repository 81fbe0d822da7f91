"""Looking on the print for text that a conversion has and the reference lacks."""

import re
from collections.abc import Iterator

import numpy as np
from rapidfuzz import fuzz

from pdfassay.arrays import Box
from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.second_look import Odds, SecondLook, is_part_of, word_at
from pdfassay.audit.reference import centred_in
from pdfassay.audit.tables.grid import Grid
from pdfassay.audit.tables.ticks import AS_READ, ticks_of
from pdfassay.text.keyed import SEGMENT, keyed_text, text_key
from pdfassay.text.quantities import parse_quantity
from pdfassay.text.tiling import FIRM

# Similarity, of 100, from which a reading is taken to hold a passage.
_HOLDS = 85
# So few characters seem to show in any speck or sliver of a line, once the readers are asked for them.
_SUGGESTED = 2
# The letter that the readers take a mark for, and the one that it must be told from.
_AS_LETTERS = {"✓": ("v", "x"), "✗": ("x", "v")}
# The readers are seldom sure of a tick. A dash that is weighed as one gets far less than this.
_FAINT_MARK = 0.2
# In heights of a word: the width of a mark of punctuation, and the height of raised or lowered type.
_MARK_WIDTH, _SMALL_HEIGHT = 0.3, 0.55


def is_on_image(page: Comparison, difference: Difference) -> bool:
    """Whether OCR of the whole page, pictures included, holds text that the reference lacks."""
    markdown, witness = page.markdown, page.reference.witness
    if witness is None or page.keys(difference)[1] in page.source.key:
        return False
    lines = markdown.pieces(*difference.markdown, SEGMENT)
    return all(_holds(witness.page() or "", word_at(markdown, line)) for line in lines)


def was_overlooked(look: SecondLook, difference: Difference) -> bool:
    """Whether the print has what the conversion adds, in a place where the reference has nothing."""
    page = look.page
    if page.reference.reading.source != "ocr" and is_on_image(page, difference):
        return True
    written = word_at(page.markdown, difference.markdown)
    if difference.added <= _SUGGESTED:
        return any(_holds(look.read(box) or "", written) for box in _gaps_in_place(page, difference))
    return any(_shows(look.weigh(box, written, ""), written) for box in _gaps_in_place(page, difference))


def may_be_symbol(look: SecondLook, difference: Difference) -> bool:
    """Whether the conversion adds a symbol such as μ, which the readers hardly know, where as many glyphs stand."""
    page = look.page
    if difference.added > _SUGGESTED or page.keys(difference)[1].isascii():
        return False
    odds = (look.weigh(box, "", "") for box in _gaps_in_place(page, difference))
    return any(one and len(one.other_reading.strip("()[]")) == difference.added for one in odds)


def shows_small_type(look: SecondLook, difference: Difference) -> bool:
    """Whether the marks that end OCR's word are what the conversion adds, once they are read alone and enlarged."""
    page, at = look.page, difference.source[0]
    marks, word = re.split(r"\s", page.source.before(at))[0], page.reference.box(at, at)
    if word is None or not marks:
        return False
    _, top, right, bottom = word
    left, half = right - _MARK_WIDTH * (len(marks) + 1) * (bottom - top), _SMALL_HEIGHT * (bottom - top)
    boxes = (left, top, right, top + half), (left, bottom - half, right, bottom)
    return any(text_key(look.read(box) or "") == page.keys(difference)[1] for box in boxes)


def shows_ticks(look: SecondLook, grid: Grid, row: int) -> bool:
    """Whether the print has each tick and cross of a row in its column, and none in the row's other blank cells."""
    written = {column: cell for cell in grid.row_cells[row] for column in cell.columns}
    for column in range(grid.width):
        cell = written.get(column)
        if cell and cell.span[0] < cell.span[1]:
            continue
        box, ticks = grid.box_of(row, range(column, column + 1)), ticks_of(cell) if cell else ""
        if box and ticks in _AS_LETTERS:
            odds = look.weigh(box, *_AS_LETTERS[ticks])
            is_shown = odds is not None and (
                (odds.favour_conversion and odds.converted >= _FAINT_MARK) or AS_READ.get(odds.other_reading) == ticks
            )
        else:
            odds = look.weigh(box, "", "") if box else None
            is_shown = not ticks and not (odds and odds.other_reading in AS_READ)
        if not is_shown:
            return False
    return True


def _shows(odds: Odds | None, written: str) -> bool:
    return odds is not None and (odds.show_conversion or _holds(odds.other_reading, written))


def _gaps_in_place(page: Comparison, difference: Difference) -> Iterator[Box]:
    """A cell must be printed in its own row and column."""
    cell = page.box_of_cell(difference.markdown)
    if cell and not centred_in(page.reference.lettered_boxes, np.array([cell])).any():
        yield cell
    yield from filter(None, (page.part_in_cell(difference.markdown, gap) for gap in _gaps(page, difference)))


def _gaps(page: Comparison, difference: Difference) -> Iterator[Box]:
    """Where what a conversion adds may be printed: beside the words around it, or between their lines.

    Words may be anywhere on those lines, since OCR reads the levels of a table's head in no fixed order.
    """
    reference, (start, end) = page.reference, difference.source
    before = reference.box(start - 1, start) if start else None
    after = reference.box(end, end + 1) if end < len(page.source.key) else None
    following = [gap for gap in _gaps_on_line(page, before) if gap[0] >= before[2]] if before else []
    preceding = [gap for gap in _gaps_on_line(page, after) if gap[2] <= after[0]] if after else []
    yield from dict.fromkeys(following[:1] + preceding[-1:])
    if before and after and after[1] - before[3] > before[3] - before[1]:
        boxes = reference.reading.boxes
        yield float(boxes[:, 0].min()), before[3], float(boxes[:, 2].max()), after[1]
    if not digits(page.keys(difference)[1]) and page.converted.is_in_table(*difference.markdown):
        yield from dict.fromkeys(gap for word in (after, before) if word for gap in _gaps_on_line(page, word))


def _gaps_on_line(page: Comparison, word: Box) -> list[Box]:
    """The stretches level with a word in which the reference has no letter or digit, from left to right."""
    boxes, surface = page.reference.lettered_boxes, page.reference.surface
    height, middle = word[3] - word[1], (word[1] + word[3]) / 2
    level = sorted(boxes[(boxes[:, 1] < middle) & (boxes[:, 3] > middle)][:, ::2].tolist())
    starts = [0, *(right for _, right in level)]
    ends = [*(left for left, _ in level), surface.width if surface else 0]
    gaps = ((start + height / 4, end - height / 4) for start, end in zip(starts, ends, strict=True))
    return [(left, word[1], right, word[3]) for left, right in gaps if right - left > height / 2]


def _holds(text: str, words: str) -> bool:
    """Whether a reading has a passage but for a slip or two, or a few characters as words of their own."""
    if parse_quantity(words):
        return is_part_of(words, text)
    keyed, passage = keyed_text(text), text_key(words)
    reading = keyed.key
    if len(passage) < FIRM or len(reading) < len(passage) * _HOLDS / 100:
        # The recogniser leaves out spaces, so a longer word may touch other letters, though no number may be cut.
        may_touch = len(passage) > _SUGGESTED
        places = (found.span() for found in re.finditer(re.escape(passage), reading))
        return any(all(keyed.boundaries[at] or (may_touch and reading[at].isalpha()) for at in one) for one in places)
    found = fuzz.partial_ratio_alignment(passage, reading, score_cutoff=_HOLDS)
    return found is not None and digits(passage) in digits(reading[max(0, found.dest_start - 2) : found.dest_end + 2])
