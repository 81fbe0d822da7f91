"""Finding the caption that an area stands under or over."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from pdfassay.layout.lines import PROSE_WIDTH
from pdfassay.layout.pieces import by_middle, make_rows
from pdfassay.layout.tables.areas import ADJOINING, Area
from pdfassay.layout.tables.fragments import Fragment, Line, is_caption
from pdfassay.text.captions import has_table_label

CAPTION_LINES = 5  # at most
# In heights of the type, between middles.
NEAR = 5.0  # from a table to its caption, and between the lines of a caption above it
FAR = 30.0  # from the labels of a figure to its caption


class Caption(NamedTuple):
    text: str
    adjoins: bool  # nothing stands between it and the area

    @property
    def names_table(self) -> bool:
        return has_table_label(self.text)

    @property
    def names_figure(self) -> bool:
        """An exhibit may be either."""
        return not self.names_table and not self.text.casefold().startswith("exhibit")


def find_caption(area: Area, fragments: list[Fragment]) -> Caption | None:
    """The nearest labelled text above an area, unless that is far off and one below is near or names a figure.

    `fragments` are those of the page, from the top down.
    """
    left, top, right, bottom = area.box
    height = area.lines[0][0].height

    def lines_between(start: float, end: float) -> list[Line]:
        near = fragments[bisect_right(fragments, start, key=by_middle) : bisect_left(fragments, end, key=by_middle)]
        return make_rows([one for one in near if one.left < right and one.right > left - PROSE_WIDTH / 2 * height])

    upper = _above(lines_between(top - FAR * height, top)[::-1], top)
    if upper and upper.adjoins and upper.names_table:
        return upper
    lower = _below(lines_between(bottom, bottom + FAR * height), bottom)
    if upper and upper.adjoins and not (lower and lower.adjoins and lower.names_table):
        return upper
    return lower or upper


def _above(lines: list[Line], edge: float) -> Caption | None:
    index = _first_caption(lines)
    if index is None:
        return None
    adjoins = len(_run(lines, edge, NEAR)) > index
    return Caption(_text(lines[index::-1] if adjoins else lines[index : index + 1]), adjoins)


def _below(lines: list[Line], edge: float) -> Caption | None:
    index = _first_caption(lines)
    if index is None:
        return None
    own = _run(lines[index:], lines[index][0].middle, ADJOINING) or [lines[index]]
    caption = Caption(_text(own), index == 0 and bool(_run(lines, edge, ADJOINING)))
    if caption.names_figure:
        return caption._replace(adjoins=False)
    # A caption that has rows right below it is theirs.
    following = lines[index + len(own) :][:3]
    return caption if caption.adjoins and sum(len(line) > 1 for line in following) < 2 else None


def _first_caption(lines: list[Line]) -> int | None:
    prose = 0
    for index, line in enumerate(lines):
        if is_caption(line):
            return index
        prose += line[0].right - line[0].left > PROSE_WIDTH * line[0].height
        if prose > CAPTION_LINES:
            break
    return None


def _run(lines: list[Line], edge: float, step: float) -> list[Line]:
    """The first lines from an edge that follow closely on each other, and are no rows."""
    run: list[Line] = []
    for line in lines[:CAPTION_LINES]:
        if (len(line) > 2 and not is_caption(line)) or abs(line[0].middle - edge) > (step if run else NEAR) * line[
            0
        ].height:
            break
        run.append(line)
        edge = line[0].middle
    return run


def _text(lines: list[Line]) -> str:
    return " ".join([one.text for line in lines for one in line])
