"""Chemical symbols in another case, as CO (carbon monoxide) for Co (cobalt). Elsewhere case is a matter of style."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from pdfassay.audit.comparing.differences import Difference
from pdfassay.text.keyed import SEGMENT, KeyedText
from pdfassay.text.tiling import Range, Tile, Tiling

_TWO_LETTERS = (
    "A[cglmrstu]|B[aeir]|C[adelorsu]|Dy|E[ru]|F[er]|G[ade]|H[efgo]|I[nr]|Kr|L[aiu]|M[gno]|N[abdeiop]|Os|P[abdmortu]"
    "|R[abehnu]|S[bceimnr]|T[abcehilm]|Xe|Yb|Z[nr]"
)
_ONE_LETTER = "[BCFHIKNOPSUVWY]"
_FORMULA = re.compile(rf"(?<![^\W\d])(?:{_ONE_LETTER}{{0,3}}(?:{_TWO_LETTERS})){{1,4}}{_ONE_LETTER}{{0,3}}(?![^\W\d])")


def changed_symbols(tiling: Tiling, tiles: list[Tile]) -> Iterator[Difference]:
    """Formulas of either side that the other has in other capitals, although the words around them keep theirs."""
    for flipped in (False, True):
        one, other = (tiling.markdown, tiling.source) if flipped else (tiling.source, tiling.markdown)
        places = sorted(
            (tile.markdown, tile.source, tile.size) if flipped else (tile.source, tile.markdown, tile.size)
            for tile in tiles
        )
        for formula in _FORMULA.finditer(one.text) if places else ():
            start = int(one.starts.searchsorted(one.starts.dtype.type(formula.start())))
            first, facing, size = places[bisect_right(places, start, key=lambda place: place[0]) - 1]
            own, shift = (start, start + len(formula[0])), facing - first
            if first <= start and own[1] <= first + size and _is_recased(one, other, own, shift, (first, first + size)):
                theirs = own[0] + shift, own[1] + shift
                yield Difference(theirs, own) if flipped else Difference(own, theirs)


def _is_recased(one: KeyedText, other: KeyedText, word: Range, shift: int, tile: Range) -> bool:
    def sides(start: int, end: int) -> tuple[str, str]:
        return one.slice(start, end), other.slice(start + shift, end + shift)

    formula, written = sides(*word)
    if formula[1:] == written[1:] or formula.lower() != written.lower() or not written[0].isupper():
        return False
    # A heading, or the opening words of a chapter, may be set in capitals.
    left, right = one.widened(*word, SEGMENT)
    around = [sides(max(left, tile[0]), word[0]), sides(word[1], min(right, tile[1]))]
    return all(sum(map(str.isupper, theirs)) == sum(map(str.isupper, ours)) for theirs, ours in around)
