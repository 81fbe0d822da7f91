"""The package's aligner: greedy string tiling in rounds, long matches before short, and in place before anywhere."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter

from pdfassay.text.keyed import KeyedText, without_accents
from pdfassay.text.tiling import FIRM, Range, Tile, Tiling

# Longer than the cells that two rows of a table have in common, as a rule.
_PASSAGE = 40
# Gaps searched for the halves of a broken word. Past it the texts have too little in common for that to matter.
_MAX_BROKEN_GAPS = 200
# Characters left over on both sides from which single words are not worth placing.
_MAX_LOOSE = 50_000
# Share of a stretch that must be unmatched for the short tiles within it to count as chance.
_MOSTLY_FREE = 0.3
# In a formula, a run of up to this many letters is symbols and not a word.
SYMBOL_LETTERS = 3
# How far, in characters, a symbol may stand from the rest of its formula.
FORMULA_REACH = 150


def align(source: KeyedText, markdown: KeyedText, formulas: Sequence[Range] = ()) -> Tiling:
    """Match two texts whatever the order of their blocks. `formulas` are ranges of the second key."""
    tiling = Tiling(source, markdown)
    if source.key == markdown.key and source.key:
        tiling.lay(Tile(0, 0, len(source.key)))
    elif source.key and markdown.key:
        tiling.match(_PASSAGE)
        tiling.match_in_place(FIRM)
        tiling.match(FIRM)
        _align_words(tiling, formulas)
    return tiling


def _align_words(tiling: Tiling, formulas: Sequence[Range]) -> None:
    """Place what is left: wrapped cells, labels, and the symbols of formulas, which have no one order."""
    if min(tiling.source_free.count(1), tiling.markdown_free.count(1)) > _MAX_LOOSE:
        return
    for shortest in (4, 1):
        tiling.match_in_place(shortest)
    for shortest in (6, 3, 1):
        tiling.match(shortest)
        tiling.match_in_place(1)
    if not (tiling.markdown_gaps() and tiling.source_gaps()):
        return
    _match_broken_words(tiling)
    for tile in _chance_tiles(tiling, formulas):
        tiling.lift(tile)
    while halves := _half_words(tiling):
        for tile in halves:
            tiling.lift(tile)
    match_symbols(tiling, formulas)


def neighbours_in_source(tiles: list[Tile]) -> dict[Tile, Tile]:
    """For each tile, the one that follows it on the page."""
    ordered = sorted(tiles, key=lambda tile: tile.source)
    return dict(pairwise(ordered))


def overlaps(ranges: Sequence[Range], start: int, end: int) -> bool:
    return any(start < right and left < end for left, right in ranges)


def _match_broken_words(tiling: Tiling) -> None:
    """A word hyphenated in a wrapped cell, or one with a subscript, is whole on one side and in parts on the other."""
    source, markdown = tiling.source, tiling.markdown
    for flipped in (False, True):
        gaps = (tiling.source_gaps(), tiling.markdown_gaps())
        if max(map(len, gaps)) > _MAX_BROKEN_GAPS:
            return
        parts, whole = (markdown, source) if flipped else (source, markdown)
        free = tiling.source_free if flipped else tiling.markdown_free
        words = [
            (start, end) for gap in gaps[flipped] for start, end in parts.pieces(*gap) if not parts.key[start].isdigit()
        ]
        for start, end in sorted(words, key=lambda word: word[0] - word[1])[:_MAX_BROKEN_GAPS]:
            size = end - start
            for left, right in gaps[not flipped]:
                at = whole.key.find(parts.key[start:end], left, right)
                if at >= 0 and all(free[at : at + size]) and (whole.boundaries[at] or whole.boundaries[at + size]):
                    tiling.lay(Tile(start, at, size) if flipped else Tile(at, start, size))
                    break


def _chance_tiles(tiling: Tiling, formulas: Sequence[Range]) -> set[Tile]:
    """Short tiles that match by chance, such as a "the" that a lost and an invented sentence share."""
    tiles = tiling.tiles()
    following = neighbours_in_source(tiles)
    in_place = {tile for pair in pairwise(tiles) if following.get(pair[0]) == pair[1] for tile in pair}
    loose = {
        tile
        for tile in tiles
        if tile.size < FIRM
        and tile not in in_place
        and not tiling.source.is_segment(tile.source, tile.source_end)
        and not tiling.markdown.is_segment(tile.markdown, tile.markdown_end)
        and not overlaps(formulas, tile.markdown, tile.markdown_end)
    }
    chance = set()
    for side, free in enumerate((tiling.markdown_free, tiling.source_free)):
        start, stretch = 0, []
        for tile in [*sorted(tiles, key=itemgetter(side)), Tile(len(free), len(free), 0)]:
            if tile in loose:
                stretch.append(tile)
                continue
            if stretch and free.count(1, start, tile[side]) >= _MOSTLY_FREE * (tile[side] - start):
                chance.update(stretch)
            start, stretch = tile[side] + tile.size, []
    return chance


def _half_words(tiling: Tiling) -> list[Tile]:
    """Tiles that end inside a word whose rest nothing covers."""
    return [
        tile
        for tile in tiling.laid()
        if any(
            not keyed.boundaries[boundary] and free[outside]
            for keyed, free, start in (
                (tiling.source, tiling.source_free, tile.source),
                (tiling.markdown, tiling.markdown_free, tile.markdown),
            )
            for boundary, outside in ((start, start - 1), (start + tile.size, start + tile.size))
        )
    ]


def match_symbols(tiling: Tiling, formulas: Sequence[Range]) -> None:
    """Letter by letter, since a page runs `dx` and `Rx` together wherever it likes."""
    if not formulas:
        return
    places = defaultdict(list)
    for gap in tiling.source_gaps():
        for start, end in tiling.source.pieces(*gap):
            # The letters of a word of prose are not to be taken for symbols.
            if end - start <= SYMBOL_LETTERS or not all(tiling.source.before(at) == " " for at in (start, end)):
                for at in range(start, end):
                    places[without_accents(tiling.source.key[at])].append(at)
    for gap in tiling.markdown_gaps():
        expected = tiling.beside(gap)[0]
        for start, end in tiling.markdown.pieces(*gap):
            word = tiling.markdown.key[start:end]
            if word[0].isdigit() or len(word) > SYMBOL_LETTERS or not overlaps(formulas, start, end):
                continue
            for at, letter in enumerate(map(without_accents, word), start):
                if places[letter]:
                    place = min(places[letter], key=lambda place: abs(place - expected))
                    if abs(place - expected) <= FORMULA_REACH:
                        places[letter].remove(place)
                        tiling.lay(Tile(at, place, 1))
