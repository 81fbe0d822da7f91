"""Prose that is all there, but out of order: words exchanged, or columns spliced."""

import itertools
from collections.abc import Iterator

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reasons import AuditReason
from pdfassay.page.reasons import Reason
from pdfassay.text.alignment import neighbours_in_source, overlaps
from pdfassay.text.keyed import SEGMENT, KeyedText
from pdfassay.text.negations import negations
from pdfassay.text.tiling import FIRM, Tile
from pdfassay.text.unspaced import UNSPACED

# Lines of each column that must alternate before they count as spliced.
_SPLICED_LINES = 3
# Characters that OCR may get wrong without ending a run of text.
_SLIP = 8
# Letters and digits from which a printed line is prose, and no label.
_PROSE_LINE = 25


def prose_out_of_order(page: Comparison) -> Iterator[tuple[AuditReason, Difference]]:
    """Not where the reference's own order is in doubt."""
    if all(one.source < other.source for one, other in itertools.pairwise(page.tiles)):
        return
    unordered = [span for span, _ in page.reference.damaged_by(Reason.MERGED_COLUMNS, Reason.DOUBTFUL_ORDER)]
    for reason, find in ((AuditReason.EXCHANGED, _exchanged_words), (AuditReason.SPLICED_COLUMNS, _spliced)):
        yield from ((reason, one) for one in find(page) if not overlaps(unordered, *one.source))


def _exchanged_words(page: Comparison) -> Iterator[Difference]:
    """Words of a sentence that have changed places, or one that has moved within it."""
    source, markdown, converted = page.source, page.markdown, page.converted

    def in_prose(tile: Tile) -> bool:
        line = source.widened(tile.source, tile.source + 1, SEGMENT)
        unspaced = UNSPACED.match(markdown.key[tile.markdown])
        inside = all(
            markdown.boundaries[at] != SEGMENT and (markdown.before(at) or unspaced)
            for at in (tile.markdown, tile.markdown_end)
        )
        # Single letters and figures are often raised or lowered, and so have no one place in a line.
        is_word = tile.size > 1 or markdown.key[tile.markdown].isdigit() or negations(markdown.key[tile.markdown]) > 0
        printed_inside = line[1] - line[0] >= _PROSE_LINE and not source.is_segment(tile.source, tile.source_end)
        around = tile.markdown - 1, tile.markdown_end + 1
        is_laid_out = converted.is_in_table(*around) or overlaps(converted.formulas + page.plain_formulas, *around)
        return inside and is_word and printed_inside and not is_laid_out

    for _, tile, after, printed, following in _out_of_turn(page.tiles):
        ours, theirs = (tile.markdown, tile.markdown_end), (printed.source, printed.source_end)
        if following == after and printed != after:
            words = markdown.key[slice(*ours)], source.key[slice(*theirs)]
            alike = min(map(len, words)) > 1 or all(map(str.isdigit, words))
            if words[0] != words[1] and alike and in_prose(tile) and in_prose(printed):
                yield Difference(theirs, ours)
        elif following == tile and printed == after:
            moved = min(tile, printed, key=lambda one: one.size)
            if in_prose(moved) and (moved.size > 2 or negations(source.slice(moved.source, moved.source_end))):
                yield Difference((moved.source, moved.source_end), (moved.markdown, moved.markdown_end))


def _out_of_turn(tiles: list[Tile]) -> Iterator[tuple[Tile, Tile, Tile | None, Tile, Tile | None]]:
    """Each tile that is not what the page goes on with: the tiles around it, and the two that the page has there."""
    following = neighbours_in_source(tiles)
    for before, tile, after in zip(tiles, tiles[1:], [*tiles[2:], None], strict=False):
        printed = following.get(before)
        if printed and printed != tile and (before.markdown_end, before.source_end) == (tile.markdown, printed.source):
            yield before, tile, after, printed, following.get(printed)


def _spliced(page: Comparison) -> Iterator[Difference]:
    """Prose that goes to and fro between two places, a printed line at a time."""
    runs: list[Difference] = []
    for tile in page.tiles:
        last = runs[-1] if runs else None
        if last and 0 <= tile.source - last.source[1] <= _SLIP and tile.markdown - last.markdown[1] <= _SLIP:
            runs[-1] = Difference((last.source[0], tile.source_end), (last.markdown[0], tile.markdown_end))
        elif tile.size >= FIRM:
            runs.append(Difference((tile.source, tile.source_end), (tile.markdown, tile.markdown_end)))
    chain: list[Difference] = []
    for index, run in enumerate([*runs, None]):
        earlier = runs[max(0, index - 4) : index]
        if run and _resumes(page.source, run, earlier) and not page.converted.is_in_table(*run.markdown):
            chain.append(run)
            continue
        if sum(run.lost >= _PROSE_LINE for run in chain) >= 2 * (_SPLICED_LINES - 1):
            source = min(run.source[0] for run in chain), max(run.source[1] for run in chain)
            yield Difference(source, (chain[0].markdown[0], chain[-1].markdown[1]))
        chain = []


def _resumes(source: KeyedText, run: Difference, earlier: list[Difference]) -> bool:
    """Whether a run takes up, on the next printed line, where one of the last few left off."""
    return any(
        0 <= run.source[0] - other.source[1] <= _SLIP
        and source.slice(other.source[1] - 1, run.source[0] + 1).count("\n") == 1
        and "\n" not in source.slice(*min(other.source, run.source, key=lambda span: span[1] - span[0]))
        for other in earlier[:-1]
    )
