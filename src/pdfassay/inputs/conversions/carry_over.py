"""Text on the wrong side of a page break: a sentence that a converter finished, a footnote that it put off."""

from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.text.keyed import SEGMENT
from pdfassay.text.tiling import FIRM, Range, Tiling

# Gaps at most that are looked for on the next page.
_MAX_GAPS = 50
# Characters from the start or the end of a page within which a word or two may be a stray.
_NEAR = 200


def move_strays(
    here: ConvertedPage, tiling: Tiling, there: ConvertedPage, other: Tiling, forward: bool
) -> tuple[ConvertedPage, ConvertedPage] | None:
    """Both pages anew, once `there` has the text that it lacks and `here` has to spare. None if there is none."""
    lacking = other.source_gaps()
    gaps = tiling.markdown_gaps() if lacking else []
    strays = [stray for gap in gaps[-_MAX_GAPS:] for stray in _strays(tiling, gap, other, lacking, forward)]
    if not strays:
        return None
    kept, moved, done = [], [], 0
    for start, end in strays:
        left, right = here.keyed.text_offset(start), here.keyed.text_offset(end)
        kept += here.cut(done, left)
        moved += here.cut(left, right)
        done = right
    pieces = moved + there.pieces if forward else there.pieces + moved
    return ConvertedPage(kept + here.cut(done), here.asides, True), ConvertedPage(pieces, there.asides, True)


def _strays(tiling: Tiling, gap: Range, other: Tiling, lacking: list[Range], forward: bool) -> list[Range]:
    markdown = tiling.markdown
    own = [tiling.source.key[slice(*span)] for span in tiling.source_gaps()]
    if gap[1] - gap[0] >= FIRM:
        trial = Tiling(other.source, markdown)
        trial.match(FIRM, [gap], lacking)
        tiles = trial.tiles()
        if tiles and 2 * sum(tile.size for tile in tiles) >= tiles[-1].markdown_end - tiles[0].markdown:
            start, end = tiles[0].markdown, tiles[-1].markdown_end
            # A word or two left over at either end go along, unless they are this page's own.
            if start - gap[0] < FIRM and not any(markdown.key[gap[0] : start] in text for text in own):
                start = gap[0]
            if gap[1] - end < FIRM and not any(markdown.key[end : gap[1]] in text for text in own):
                end = gap[1]
            return [(start, end)]
    return _short_strays(tiling, gap, other, forward)


def _short_strays(tiling: Tiling, gap: Range, other: Tiling, forward: bool) -> list[Range]:
    """A few words count only near the break, and only as a whole line that the other page lacks at either end."""
    markdown = tiling.markdown
    if (len(markdown.key) - gap[1] if forward else gap[0]) > _NEAR:
        return []
    source = tiling.source
    own, wanted = [source.key[slice(*span)] for span in tiling.source_gaps()], _lacking_lines(other)
    own_words = {source.key[slice(*word)] for span in tiling.source_gaps() for word in source.pieces(*span)}
    strays = []
    for start, end in markdown.pieces(*gap, SEGMENT):
        piece = markdown.key[start:end]
        if piece in own_words or (not piece.isdigit() and any(piece in text for text in own)):
            continue
        if piece in wanted:
            strays.append((start, end))
            continue
        # A word that is hyphenated over the break.
        for line in wanted:
            rest = piece.removesuffix(line) if forward else piece.removeprefix(line)
            if (
                rest != piece
                and not line.isdigit()
                and any(text.startswith(rest) if forward else text.endswith(rest) for text in own)
            ):
                strays.append((end - len(line), end) if forward else (start, start + len(line)))
                break
    return strays


def _lacking_lines(tiling: Tiling) -> list[str]:
    source = tiling.source
    lines = (line for gap in tiling.source_gaps() for line in source.pieces(*gap, SEGMENT))
    return [source.key[start:end] for start, end in lines if start < _NEAR or end > len(source.key) - _NEAR]
