"""Text on the wrong side of a page break: a sentence that a converter finished, a footnote that it put off."""

from pdfassay.audit.comparing.stream import SEGMENT
from pdfassay.audit.comparing.tiling import FIRM, Range, Tiling
from pdfassay.audit.converted import Converted

# Gaps at most that are looked for on the next page.
_MAX_GAPS = 50


def move_strays(
    here: Converted, tiling: Tiling, there: Converted, other: Tiling, forward: bool
) -> tuple[Converted, Converted] | None:
    """Both pages anew, once `there` has the text that it lacks and `here` has to spare. None if there is none."""
    lacking = other.source_gaps()
    gaps = tiling.markdown_gaps() if lacking else []
    strays = [stray for gap in gaps[-_MAX_GAPS:] if (stray := _stray(tiling, gap, other, lacking, forward))]
    if not strays:
        return None
    kept, moved, done = [], [], 0
    for start, end in strays:
        left, right = here.stream.text_offset(start), here.stream.text_offset(end)
        kept += here.cut(done, left)
        moved += here.cut(left, right)
        done = right
    pieces = moved + there.pieces if forward else there.pieces + moved
    return Converted(kept + here.cut(done), here.asides, True), Converted(pieces, there.asides, True)


def _stray(tiling: Tiling, gap: Range, other: Tiling, lacking: list[Range], forward: bool) -> Range | None:
    markdown, source = tiling.markdown, other.source
    key = markdown.key[slice(*gap)]
    if len(key) >= FIRM:
        trial = Tiling(source, markdown)
        trial.match(FIRM, [gap], lacking)
        tiles = trial.tiles()
        if tiles and 2 * sum(tile.size for tile in tiles) >= tiles[-1].markdown_end - tiles[0].markdown:
            start, end = tiles[0].markdown, tiles[-1].markdown_end
            return _with_ends(tiling, gap, start, end)
    # A few words count only where they can be the end of one page's text and the start of the next's.
    own = "".join(tiling.source.key[slice(*span)] for span in tiling.source_gaps())
    lines = [span for left, right in lacking for span in source.pieces(left, right, SEGMENT)]
    for start, end in lines[:4] if forward else lines[-4:]:
        line = source.key[start:end]
        at_edge = gap[1] == len(markdown.key) if forward else gap[0] == 0
        if at_edge and line not in own and (key.endswith(line) if forward else key.startswith(line)):
            rest = key[: -len(line)] if forward else key[len(line) :]
            if rest in own:
                return (gap[1] - len(line), gap[1]) if forward else (gap[0], gap[0] + len(line))
    return None


def _with_ends(tiling: Tiling, gap: Range, start: int, end: int) -> Range:
    """A word or two left over at either end go along, unless they are this page's own."""
    key = tiling.markdown.key
    own = "".join(tiling.source.key[slice(*span)] for span in tiling.source_gaps())
    if start - gap[0] < FIRM and key[gap[0] : start] not in own:
        start = gap[0]
    if gap[1] - end < FIRM and key[end : gap[1]] not in own:
        end = gap[1]
    return start, end
