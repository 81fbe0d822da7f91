"""What the tiles leave uncovered, with each gap in the Markdown set against the gap on the page that it replaces."""

from dataclasses import dataclass

from rapidfuzz import fuzz, process

from pdfassay.text.tiling import FIRM, Range, Tiling

# Characters from which a difference is a matter of passages and not of words.
PASSAGE = 2 * FIRM
# Similarity, of 100, from which texts in one place are readings of the same print, and any two are versions.
SAME_PRINT, VERSIONS = 50, 70
# Gaps compared each with each. Past it the texts have too little in common for pairs to matter.
_MAX_LOOSE_GAPS = 300


@dataclass(slots=True)
class Difference:
    """Ranges in the two keys. An empty range is the place where the other side's text would stand."""

    source: Range
    markdown: Range

    @property
    def lost(self) -> int:
        return self.source[1] - self.source[0]

    @property
    def added(self) -> int:
        return self.markdown[1] - self.markdown[0]


def find_differences(tiling: Tiling) -> list[Difference]:
    source, markdown = tiling.source.key, tiling.markdown.key
    by_start = {gap[0]: gap for gap in tiling.source_gaps()}
    by_end = {gap[1]: gap for gap in by_start.values()}
    differences = []

    def pair(gap: Range, facing: Range) -> None:
        differences.append(Difference(by_start.pop(facing[0]), gap))
        del by_end[facing[1]]

    def likeness(gap: Range, facing: Range) -> float:
        ours, theirs = markdown[slice(*gap)], source[slice(*facing)]
        return 100 if ours.isdigit() and theirs.isdigit() else fuzz.ratio(ours, theirs)

    loose = []
    for gap in tiling.markdown_gaps():
        facing = tiling.beside(gap)
        if by_start.get(facing[0]) == facing:
            pair(gap, facing)
        else:
            loose.append(gap)
    for gap in loose:
        left, right = tiling.beside(gap)
        beside = [(likeness(gap, found), found) for found in (by_start.get(left), by_end.get(right)) if found]
        if beside and max(beside)[0] >= SAME_PRINT:
            pair(gap, max(beside)[1])
            continue
        may_pair = len(loose) <= _MAX_LOOSE_GAPS and gap[1] - gap[0] > 1
        others = {found: source[slice(*found)] for found in by_start.values()} if may_pair else {}
        if best := process.extractOne(markdown[slice(*gap)], others, scorer=fuzz.ratio, score_cutoff=VERSIONS):
            pair(gap, best[2])
        else:
            at = left if gap[0] else right % max(len(source), 1)
            differences.append(Difference((at, at), gap))
    after = {tile.source_end: tile.markdown_end for tile in tiling.tiles()} if by_start else {}
    differences += [Difference(gap, (after.get(gap[0], 0),) * 2) for gap in by_start.values()]
    return sorted(differences, key=lambda difference: difference.markdown)
