"""Differences against OCR, regrouped so that each is one place on the print and can be looked at alone."""

import re
from itertools import groupby, pairwise
from operator import attrgetter

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.comparing.differences import PASSAGE, SAME_PRINT, Difference
from pdfassay.text.keyed import SEGMENT

# Past this the two sides have too little in common for pairs to matter.
_MOST_PAIRS = 10_000
_HYPHENATED = re.compile("[-¬\xad] *\n")


def apart_from_pictures(page: Comparison, difference: Difference) -> list[Difference]:
    """Lost lines of pictures and lost lines of body text, as differences of their own."""
    reference = page.reference
    if reference.reading.reader is None or difference.lost <= 2 * difference.added:
        return [difference]
    lines = page.source.pieces(*difference.source, SEGMENT)
    runs = [list(run) for _, run in groupby(lines, lambda line: reference.is_pictured(*line))]
    nothing = (difference.markdown[0],) * 2
    parts = [Difference((run[0][0], run[-1][1]), nothing) for run in runs]
    body = next((part for part in parts if not reference.is_pictured(*part.source)), parts[0])
    body.markdown = difference.markdown
    return parts


def with_cells_paired(page: Comparison, differences: list[Difference]) -> list[Difference]:
    """Where OCR missed some cells and misread others, set each misread one against the most like it."""
    kept, lost, added = [], [], []
    for one in differences:
        theirs, ours = page.source.pieces(*one.source, SEGMENT), page.markdown.pieces(*one.markdown, SEGMENT)
        is_short = max(one.lost, one.added) < PASSAGE
        if is_short and (not ours or (len(theirs) < len(ours) and page.converted.is_in_table(*ours[-1]))):
            lost += [Difference(cell, (one.markdown[0],) * 2) for cell in theirs] if ours else [one]
            added += [Difference((one.source[0],) * 2, cell) for cell in ours]
        else:
            kept.append(one)
    if len(lost) * len(added) > _MOST_PAIRS:
        return differences
    unpaired = {at: page.keys(one)[1] for at, one in enumerate(added)}
    for one in lost:
        if like := process.extractOne(page.keys(one)[0], unpaired, scorer=fuzz.ratio, score_cutoff=SAME_PRINT):
            one = Difference(one.source, added[like[2]].markdown)
            del unpaired[like[2]]
        kept.append(one)
    return sorted([*kept, *(added[at] for at in unpaired)], key=attrgetter("markdown"))


def by_printed_line(page: Comparison, difference: Difference) -> list[Difference]:
    """A misread stretch, cut where a printed line or cell ends."""
    theirs, ours = page.keys(difference)
    starts = [start for start, _ in page.source.pieces(*difference.source, SEGMENT)]
    starts = [start for start in starts if start == starts[0] or not _HYPHENATED.match(page.source.before(start))]
    segments = list(pairwise([*starts, difference.source[1]]))
    cells = page.markdown.pieces(*difference.markdown, SEGMENT)
    if len(segments) == len(cells) and max(len(theirs), len(ours)) <= len(cells) * PASSAGE:
        return [Difference(*pair) for pair in zip(segments, cells, strict=True)]
    if len(segments) < 2 or not ours or fuzz.ratio(theirs, ours) < SAME_PRINT:
        return [difference]
    facing = np.full(len(theirs), difference.markdown[0])
    for edit in Levenshtein.opcodes(theirs, ours):
        steps = np.arange(edit.src_end - edit.src_start)
        facing[edit.src_start : edit.src_end] += np.minimum(edit.dest_start + steps, edit.dest_end)
    places = [int(facing[start - difference.source[0]]) for start, _ in segments[1:]]
    cuts = [difference.markdown[0], *(page.markdown.widened(at, at)[0] for at in places), difference.markdown[1]]
    cuts = np.maximum.accumulate(cuts).tolist()
    parts = (Difference(*pair) for pair in zip(segments, pairwise(cuts), strict=True))
    return [part for part in parts if len(set(page.keys(part))) > 1]


def differing_half(page: Comparison, difference: Difference) -> Difference:
    """Of a word that is broken over two lines, the half that differs, if the other does not."""
    (start, end), (at, stop), (theirs, ours) = difference.source, difference.markdown, page.keys(difference)
    halves = [right - left for left, right in page.source.pieces(start, end, SEGMENT)]
    if len(halves) == 2 and len(ours) > halves[0] and ours.startswith(theirs[: halves[0]]):
        return Difference((start + halves[0], end), (at + halves[0], stop))
    if len(halves) == 2 and len(ours) > halves[1] and ours.endswith(theirs[-halves[1] :]):
        return Difference((start, end - halves[1]), (at, stop - halves[1]))
    return difference
