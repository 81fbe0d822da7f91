"""Text that is all there, but in the wrong place: values in another row, words exchanged, columns spliced."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from pdfassay.audit.comparing.alignment import neighbours_in_source, overlaps
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.stream import SEGMENT, code_points
from pdfassay.audit.comparing.tiling import FIRM, Range, Tile
from pdfassay.audit.converted import Converted
from pdfassay.audit.reference import Reference

# Lines of each column that must alternate before they count as spliced.
_SPLICED_LINES = 3
# Characters that OCR may get wrong without ending a run of text.
_SLIP = 8


def misplaced(reference: Reference, converted: Converted, tiles: list[Tile]) -> Iterator[tuple[str, Difference]]:
    """Each with its reason."""
    if all(one.source < other.source for one, other in zip(tiles, tiles[1:], strict=False)):
        return
    cells = {cell for row in converted.rows for cell in row}
    tables = [(row[0][0], row[-1][1]) for row in converted.rows]
    seen = set()
    for reason, differences in (
        ("wrong_row", _in_other_rows(reference, converted, tiles)),
        ("exchanged", _exchanged(reference, converted, tiles, cells, tables)),
        ("spliced_columns", _spliced(reference, converted, tiles, tables)),
    ):
        for difference in differences:
            if difference.markdown not in seen:
                seen.add(difference.markdown)
                yield reason, difference


def _in_other_rows(reference: Reference, converted: Converted, tiles: list[Tile]) -> Iterator[Difference]:
    """A value that the page prints on the line of another row, and not on the line of its own."""
    source, markdown = reference.stream, converted.stream
    if not converted.rows:
        return
    source_lines = np.cumsum(code_points(source.text) == ord("\n"))[source.starts]
    place = np.full(len(markdown.key), -1)
    for tile in tiles:
        place[tile.markdown : tile.markdown_end] = np.arange(tile.source, tile.source_end)
    places, lines = place.tolist(), np.where(place >= 0, source_lines[place], -1).tolist()
    cells_on: dict[int, Counter[int]] = defaultdict(Counter)  # for each line, how many cells each row has on it
    for number, row in enumerate(converted.rows):
        for start, end in row:
            for line in set(lines[start:end]) - {-1}:
                cells_on[line][number] += 1
    for number, row in enumerate(converted.rows):
        home = max(
            {lines[start] for start, _ in row}, key=lambda line: (cells_on[line][number], line == lines[row[0][0]])
        )
        for start, end in row[1:]:
            line, value = lines[start], markdown.key[start:end]
            if line in (home, -1) or home == -1 or not value.isdigit() or len(markdown.pieces(start, end, SEGMENT)) > 1:
                continue
            owner, count = max(cells_on[line].items(), key=lambda item: (item[0] != number, item[1]))
            if owner == number or count < cells_on[line][number] or 2 * count < cells_on[line].total():
                continue
            # Equal values are told apart by chance alone, so the row's own line must lack this one.
            on_home = tuple(np.searchsorted(source_lines, [home, home + 1]).tolist())
            printed = [source.key[slice(*word)] for word in source.pieces(*on_home)]
            if printed.count(value) < sum(markdown.key[slice(*cell)] == value for cell in row):
                yield Difference(_displaced(reference, places, start, end), (start, end))


def _displaced(reference: Reference, places: list[int], start: int, end: int) -> Range:
    """What the page has where the Markdown puts the value; failing that, the value where it really stands."""
    source = reference.stream
    after = places[start - 1] + 1
    if 0 < after < len(source.key) and "\n" not in source.before(after):
        return source.widened(after, after + 1)
    return places[start], min(places[start] + end - start, len(source.key))


def _exchanged(
    reference: Reference, converted: Converted, tiles: list[Tile], cells: set[Range], tables: list[Range]
) -> Iterator[Difference]:
    """Other words of the page, put between two stretches that the page has around something else."""
    source, markdown = reference.stream, converted.stream
    following = neighbours_in_source(tiles)
    for before, tile, after in zip(tiles, tiles[1:], [*tiles[2:], None], strict=False):
        printed = following.get(before)
        ours = (tile.markdown, tile.markdown_end)
        if (
            printed is None
            or printed == tile
            or overlaps(converted.formulas, before.markdown_end - 1, tile.markdown_end + 1)
        ):
            continue
        theirs = (printed.source, printed.source_end)
        if before.markdown_end != tile.markdown or before.source_end != printed.source:
            continue
        same_line = "\n" not in source.before(printed.source)
        if ours in cells:
            if markdown.key[slice(*ours)] == source.key[slice(*theirs)] or not same_line or tile.size >= FIRM:
                continue
            side_by_side = (
                printed == after and following.get(printed) == tile and (after.markdown, after.markdown_end) in cells
            )
            between = following.get(printed) == after
            if (
                source.is_segment(*theirs)
                and source.is_segment(tile.source, tile.source_end)
                and (between or side_by_side)
            ):
                yield Difference(theirs, ours)
        elif not overlaps(tables, *ours) and _within_lines(reference, converted, tile):
            if following.get(printed) == after:
                yield Difference(theirs, ours)
            elif printed == after and tile.size <= printed.size:
                yield Difference((printed.source, printed.source), ours)
        if printed != tile and _moved_later(reference, converted, before, tile, printed, following, tables):
            yield Difference(theirs, (printed.markdown, printed.markdown_end))


def _moved_later(
    reference: Reference,
    converted: Converted,
    before: Tile,
    tile: Tile,
    printed: Tile,
    following: dict[Tile, Tile],
    tables: list[Range],
) -> bool:
    return (
        following.get(printed) == tile
        and printed.size < tile.size
        and not overlaps(tables + converted.formulas, printed.markdown, printed.markdown_end)
        and _within_lines(reference, converted, printed)
    )


def _within_lines(reference: Reference, converted: Converted, tile: Tile) -> bool:
    """Taken out of the middle of a line, and put into the middle of one."""
    theirs, ours = reference.stream.seams, converted.stream.seams
    return SEGMENT not in (ours[tile.markdown], ours[tile.markdown_end]) and not (
        theirs[tile.source] == theirs[tile.source_end] == SEGMENT
    )


def _spliced(
    reference: Reference, converted: Converted, tiles: list[Tile], tables: list[Range]
) -> Iterator[Difference]:
    """Prose that goes to and fro between two places, a printed line at a time."""
    runs: list[Difference] = []
    for tile in tiles:
        last = runs[-1] if runs else None
        if last and 0 <= tile.source - last.source[1] <= _SLIP and tile.markdown - last.markdown[1] <= _SLIP:
            runs[-1] = Difference((last.source[0], tile.source_end), (last.markdown[0], tile.markdown_end))
        elif tile.size >= FIRM:
            runs.append(Difference((tile.source, tile.source_end), (tile.markdown, tile.markdown_end)))
    chain: list[Difference] = []
    for index, run in enumerate([*runs, None]):
        if run and _resumes(reference, run, runs[max(0, index - 4) : index]) and not overlaps(tables, *run.markdown):
            chain.append(run)
            continue
        if len(chain) >= 2 * (_SPLICED_LINES - 1):
            source = min(run.source[0] for run in chain), max(run.source[1] for run in chain)
            yield Difference(source, (chain[0].markdown[0], chain[-1].markdown[1]))
        chain = []


def _resumes(reference: Reference, run: Difference, earlier: list[Difference]) -> bool:
    """Whether a run takes up, on the next printed line, where one of the last few left off."""
    source = reference.stream
    return any(
        0 <= run.source[0] - other.source[1] <= _SLIP
        and source.slice(other.source[1] - 1, run.source[0] + 1).count("\n") == 1
        and "\n" not in source.slice(*min(other.source, run.source, key=lambda span: span[1] - span[0]))
        for other in earlier[:-1]
    )
