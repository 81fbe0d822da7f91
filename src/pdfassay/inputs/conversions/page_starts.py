"""Where each page starts within a stretch of Markdown that has no marks."""

from collections import defaultdict
from collections.abc import Container
from itertools import accumulate, pairwise

import numpy as np

from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.marks import Section
from pdfassay.text.keyed import KeyedText, bare_key
from pdfassay.text.shingles import Longs, ShingleIndex
from pdfassay.text.tiling import FIRM, Tile, Tiling

# Between shingles further apart than this, a page's start is found by proportion and not by comparing.
_MAX_COMPARED = 200_000
_IN_STEP = 4


def split_into_pages(
    text: ConvertedPage, numbers: list[int], at: Longs, places: Longs, shingles: ShingleIndex, unread: Container[int]
) -> list[ConvertedPage]:
    """A part for each page. `at` and `places` are where the shingles stand in the text and in the PDF."""
    keyed, starts = text.keyed, shingles.starts
    # A phrase that two pages share gives a shingle or two. A passage gives many in step.
    run = np.cumsum(np.diff(places - at, prepend=0) != 0)
    wanted = np.isin(shingles.page_of(places), numbers) & (np.bincount(run)[run] >= _IN_STEP)
    at, places = _in_page_order(at[wanted], places[wanted], shingles)
    last_page = min(numbers[-1], len(starts) - 1)
    at = np.concatenate([[0], at, [len(keyed.key)]])
    places = np.concatenate([[starts[min(numbers[0] - 1, last_page)]], places, [starts[last_page]]])
    pages = np.concatenate([[0], shingles.page_of(places[1:-1]), [numbers[-1] + 1]])
    cuts: list[int] = []
    by_gap = defaultdict(list)  # the pages that start between the same two shingles
    for number in numbers[1:]:
        by_gap[int(np.searchsorted(pages, number))].append(number)
    for after, starting in by_gap.items():
        ours, theirs = at[after - 1 : after + 1].tolist(), places[after - 1 : after + 1].tolist()
        cuts += _cuts(keyed, ours, theirs, starting, shingles, unread)
    offsets = np.maximum.accumulate([0, *(keyed.text_offset(cut) for cut in cuts), len(keyed.text)]).tolist()
    parts, line = [], text.pieces[0].first_line
    for start, end in pairwise(offsets):
        parts.append(ConvertedPage([Section(keyed.text[start:end], line)], text.asides))
        line += keyed.text.count("\n", start, end)
    return parts


def _in_page_order(at: Longs, places: Longs, shingles: ShingleIndex) -> tuple[Longs, Longs]:
    """The largest choice of shingles whose pages never go back."""
    pages = shingles.page_of(places)
    bounds = [*np.flatnonzero(np.diff(pages, prepend=-1)).tolist(), len(pages)]
    size = len(shingles.starts) + 1
    tree = [(0, -1)] * size  # a Fenwick tree of the heaviest chain that ends on each page, and its last run
    previous = []

    def heaviest(page: int) -> tuple[int, int]:
        found = (0, -1)
        while page:
            found, page = max(found, tree[page]), page & (page - 1)
        return found

    for run, (start, end) in enumerate(pairwise(bounds)):
        page = int(pages[start])
        weight, before = heaviest(page)
        previous.append(before)
        while page < size:
            tree[page] = max(tree[page], (weight + end - start, run))
            page += page & -page
    kept = np.zeros(len(pages), bool)
    run = heaviest(size - 1)[1]
    while run >= 0:
        kept[bounds[run] : bounds[run + 1]] = True
        run = previous[run]
    return at[kept], places[kept]


def _cuts(
    keyed: KeyedText,
    ours: list[int],
    theirs: list[int],
    starting: list[int],
    shingles: ShingleIndex,
    unread: Container[int],
) -> list[int]:
    """Where in the key each page starts, between two shingles."""
    starts = shingles.starts
    wanted = [int(starts[min(number - 1, len(starts) - 1)]) - theirs[0] for number in starting]
    width, printed = ours[1] - ours[0], max(1, theirs[1] - theirs[0])
    if max(width, printed) > _MAX_COMPARED:
        return [_word_start(keyed, ours[0] + min(width, place * width // printed)) for place in wanted]
    tiling = Tiling(shingles.part(*theirs), bare_key(keyed.key, keyed.boundaries, *ours))
    tiling.match(FIRM)
    tiling.match_in_place(1)
    tiles, cuts = tiling.tiles(), []
    for number, place in zip(starting, wanted, strict=True):
        early, late = _between(tiles, place, width)
        # Text from no page stays with the page before, unless the next is one that could not be read.
        cut = ours[0] + (early if number in unread else late)
        # Only within a tile is a cut inside a word meant: the word is hyphenated over the break.
        cuts.append(cut if early == late and 0 < early < width else _word_start(keyed, cut))
    return cuts


def _word_start(keyed: KeyedText, at: int) -> int:
    return keyed.widened(at, at)[0]


def _between(tiles: list[Tile], place: int, width: int) -> tuple[int, int]:
    """The gap that leaves the most text from before `place` on its left, and the most from after it on its right."""
    for tile in tiles:
        if tile.source < place < tile.source_end:
            return (tile.markdown + place - tile.source,) * 2
    gains = list(accumulate((tile.size if tile.source < place else -tile.size for tile in tiles), initial=0))
    best = gains.index(max(gains))
    return tiles[best - 1].markdown_end if best else 0, tiles[best].markdown if best < len(tiles) else width
