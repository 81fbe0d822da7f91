"""Finding the labels of maps and charts: scraps of text in a picture, or beside a figure's caption."""

import re
from dataclasses import dataclass
from itertools import pairwise

from pdfassay.layout.lines import WORD, Line
from pdfassay.page.model import Role, Surface
from pdfassay.text.captions import has_table_label
from pdfassay.text.sentences import is_open

FEWEST_LABELS = 3  # lines beside a caption; fewer may be a heading or the figure's source
SCATTERED_LABELS = 12  # lines, where no caption says that there is a figure
SCRAP = 8  # characters, at most
BACKGROUND = 0.9  # share of the page; a larger picture lies behind the text

_LISTED = re.compile(r"[. ]{2}\d{1,3}$")  # a caption in a list of figures, with its page
_PHRASE = re.compile(r"(?:[^\W\d_]{2,}[,;]? ){4}[^\W\d_]{2}|[\u0e00-\u0e7f\u3040-\u9fff]{12}")


@dataclass(slots=True, eq=False)
class Part:
    """A block in the making."""

    lines: list[Line]
    role: Role
    level: int = 0


def mark_figures(parts: list[Part], surface: Surface | None, figure_page: bool, small: float) -> None:
    """Give the role FIGURE to the parts that are labels. Type under the size `small` is small print."""
    captions = [part for part in parts if part.role == Role.CAPTION and not _LISTED.search(part.lines[0].text)]
    figures = [part for part in captions if not has_table_label(part.lines[0].text)]
    if not (figures or (surface and (surface.scanned or surface.drawn or len(surface.images)))):
        return
    start = 0
    for stop in range(len(parts) + 1):
        if stop < len(parts) and _may_be_labels(parts[stop]):
            continue
        run = [part for part in parts[start:stop] if part.role == Role.PARAGRAPH]
        before, after = parts[max(start - 1, 0) : start], parts[stop : stop + 1]
        start = stop + 1
        if not run or any(part in captions and part not in figures for part in before):
            continue
        lines = [line for part in run for line in part.lines]
        captioned = len(lines) >= FEWEST_LABELS and any(part in figures for part in before + after)
        if figure_page or captioned or _are_scattered(lines) or _are_scraps(lines):
            labels = run[:-1] if after and _introduces(run[-1], after[0]) else run
        elif figures:
            labels = [part for part in run if _is_small_label(part, small) or _in_picture(part, surface)]
        else:
            labels = [part for part in run if _in_picture(part, surface)]
        for part in labels:
            part.role = Role.FIGURE


def _may_be_labels(part: Part) -> bool:
    if part.role != Role.PARAGRAPH:
        return part.role == Role.FORMULA  # it may stand among labels, as that of a fitted line does
    phrases = sum(line.is_long and _PHRASE.search(line.text) is not None for line in part.lines)
    last = part.lines[-1].text
    return 3 * phrases < len(part.lines) and (is_open(last) or not _PHRASE.search(last))


def _are_scattered(lines: list[Line]) -> bool:
    """Whether many lines of a word or two share no margin, as a list's do, and no middle, as a title page's do."""
    if len(lines) < SCATTERED_LABELS:
        return False
    strays = sum(
        abs(line.left - above.left) > 2 * line.size < abs(line.left + line.right - above.left - above.right)
        and len(line.text.split()) <= 4
        for above, line in pairwise(lines)
    )
    return 2 * strays > len(lines)


def _are_scraps(lines: list[Line]) -> bool:
    """Whether many lines hold no word, as when OCR reads the strokes of a drawing."""
    scraps = sum(not WORD.search(line.text) and len(line.text) <= SCRAP for line in lines)
    return scraps >= max(2 * FEWEST_LABELS, len(lines) / 2)


def _is_small_label(part: Part, small: float) -> bool:
    return part.lines[0].is_turned or part.lines[0].size < small


def _introduces(part: Part, following: Part) -> bool:
    """Whether a part stands just above prose, as its heading does."""
    last, first = part.lines[-1], following.lines[0]
    near = 0 < first.middle - last.middle < 3 * first.size and last.size > 0.9 * first.size
    return near and following.role == Role.PARAGRAPH and len(part.lines) <= 2 and bool(WORD.search(last.text))


def _in_picture(part: Part, surface: Surface | None) -> bool:
    return (
        surface is not None
        and not surface.scanned
        and any(
            (right - left) * (bottom - top) < BACKGROUND * surface.width * surface.height
            and all(left <= line.left and line.right <= right and top < line.middle < bottom for line in part.lines)
            and bottom - top > 8 * part.lines[0].size  # a lower picture is the banner behind a heading
            for left, top, right, bottom in surface.images.tolist()
        )
    )
