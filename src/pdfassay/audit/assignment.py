"""Which page each part of a conversion is from. Page marks are believed unless the content contradicts them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from pdfassay.audit.comparing.overlap import HASH_FACTOR
from pdfassay.audit.comparing.stream import Stream, code_points
from pdfassay.audit.conversions.marks import Section
from pdfassay.audit.conversions.markup import Plain
from pdfassay.audit.converted import Converted
from pdfassay.audit.reference import Reference

# A landmark is a run of 16 characters (four doublings) that only one place in the PDF has. One in four is kept.
_DOUBLINGS = 4
_KEPT_BELOW = np.uint64(1 << 62)
# Share of a page's landmarks that a section must hold to claim it against the marks.
_CLAIM = 0.3
# Between landmarks further apart than this, a page's start is found by proportion and not by comparing.
_MAX_COMPARED = 20_000
# Shorter matches between landmarks may be chance.
_SHORTEST = 6

Longs = NDArray[np.int64]


class Landmarks:
    """Built once for a PDF, whatever the number of its conversions. Places count through all its pages."""

    def __init__(self, references: Sequence[Reference]) -> None:
        self.references = references
        self.starts = np.cumsum([0, *(len(reference.stream.key) for reference in references)])
        found = [_shingles(reference.stream.key) for reference in references]
        hashes = np.concatenate([np.empty(0, np.uint64), *(hashes for hashes, _ in found)])
        places = np.concatenate(
            [np.empty(0, np.int64), *(at + start for (_, at), start in zip(found, self.starts, strict=False))]
        )
        hashes, first, counts = np.unique(hashes, return_index=True, return_counts=True)
        self._hashes, self._places = hashes[counts == 1], places[first[counts == 1]]
        self.per_page = np.bincount(self.page_of(self._places), minlength=len(references) + 1)

    def page_of(self, places: Longs) -> Longs:
        return np.searchsorted(self.starts, places, "right")

    def find(self, key: str) -> tuple[Longs, Longs]:
        """Where landmarks stand in a key, in order, and where in the PDF."""
        hashes, at = _shingles(key)
        if not len(self._hashes):
            return at[:0], at[:0]
        index = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        hit = self._hashes[index] == hashes
        return at[hit], self._places[index[hit]]

    def text(self, start: int, end: int) -> str:
        first, last = self.page_of(np.array([start, max(start, end - 1)])).tolist()
        keys = "".join(reference.stream.key for reference in self.references[first - 1 : last])
        return keys[start - self.starts[first - 1] : end - self.starts[first - 1]]


def assign_pages(sections: list[tuple[Section, Plain]], landmarks: Landmarks) -> dict[int, Converted]:
    """A page number may lie past the PDF's last, where a mark says so and the content is from no page."""
    texts = [Converted([Section(plain.text, section.first_line)], plain.asides) for section, plain in sections]
    labels = [section.page for section, _ in sections]
    hits = [landmarks.find(text.stream.key) for text in texts]
    votes = [Counter(landmarks.page_of(places).tolist()) for _, places in hits]
    pages = _pages_of_sections(labels, votes, landmarks)
    assigned: dict[int, Converted] = {}
    for text, label, (at, places), numbers in zip(texts, labels, hits, pages, strict=True):
        parts = [text] if len(numbers) == 1 else _divided(text, numbers, at, places, landmarks)
        for number, part in zip(numbers, parts, strict=True):
            part.reassigned = numbers != [label]
            if earlier := assigned.get(number):
                part = Converted(
                    earlier.pieces + part.pieces, earlier.asides + part.asides, earlier.reassigned or part.reassigned
                )
            assigned[number] = part
    return assigned


def _pages_of_sections(labels: list[int | None], votes: list[Counter[int]], landmarks: Landmarks) -> list[list[int]]:
    count = len(landmarks.references)
    if labels == [None]:
        return [list(range(1, max(count, 1) + 1))]
    best: dict[int, tuple[int, int]] = {}  # for each page, the weight and the index of the section that holds it
    for index, vote in enumerate(votes):
        for page, hits in vote.items():
            own = labels[index] == page
            if own or hits >= max(3, _CLAIM * landmarks.per_page[page]):
                best[page] = max(best.get(page, (0, 0)), (hits * (3 if own else 1), index))
    pages: list[list[int]] = [[] for _ in labels]
    for page, (_, index) in sorted(best.items()):
        pages[index].append(page)
    taken = set(best)
    shift = next((held[0] - label for held, label in zip(pages, labels, strict=True) if held and label is not None), 0)
    last = 0
    for held, label, vote in zip(pages, labels, votes, strict=True):
        if held and label is not None:
            shift = held[-1] - label
        elif not held:
            expected = max(1, last + (last + 1 not in taken and last < count) if label is None else label + shift)
            elsewhere = vote and (expected in taken or expected > count) and expected not in vote
            held.append(vote.most_common(1)[0][0] if elsewhere else expected)
            taken.add(held[0])
        last = held[-1]
    # A page that nothing claims may follow a mark that went missing.
    inner = {page: held for held in pages for page in held}
    for page in range(1, count + 1):
        if page not in taken and (held := inner.get(page - 1) or (page == 1 and inner.get(min(taken, default=0)))):
            held.append(page)
            inner[page] = held
    return [sorted(held) for held in pages]


def _divided(text: Converted, numbers: list[int], at: Longs, places: Longs, landmarks: Landmarks) -> list[Converted]:
    stream, starts = text.stream, landmarks.starts
    wanted = np.isin(landmarks.page_of(places), numbers)
    at, places = _in_page_order(at[wanted], places[wanted], landmarks)
    last_page = min(numbers[-1], len(starts) - 1)
    at = np.concatenate([[0], at, [len(stream.key)]])
    places = np.concatenate([[starts[min(numbers[0] - 1, last_page)]], places, [starts[last_page]]])
    pages = np.concatenate([[0], landmarks.page_of(places[1:-1]), [numbers[-1] + 1]])
    cuts: list[int] = []
    by_gap = defaultdict(list)  # the pages that start between the same two landmarks
    for number in numbers[1:]:
        by_gap[int(np.searchsorted(pages, number))].append(number)
    for after, starting in by_gap.items():
        ours, theirs = at[after - 1 : after + 1].tolist(), places[after - 1 : after + 1].tolist()
        cuts += _cuts(stream, ours, theirs, starting, landmarks)
    offsets = np.maximum.accumulate([0, *(stream.text_offset(cut) for cut in cuts), len(stream.text)]).tolist()
    parts, line = [], text.pieces[0].first_line
    for start, end in zip(offsets, offsets[1:], strict=False):
        parts.append(
            Converted([Section(stream.text[start:end], line)], text.asides if len(text.asides) < _MAX_COMPARED else "")
        )
        line += stream.text.count("\n", start, end)
    return parts


def _in_page_order(at: Longs, places: Longs, landmarks: Landmarks) -> tuple[Longs, Longs]:
    """The largest choice of landmarks whose pages never go back."""
    pages = landmarks.page_of(places)
    bounds = [*np.flatnonzero(np.diff(pages, prepend=-1)).tolist(), len(pages)]
    size = len(landmarks.starts) + 1
    tree = [(0, -1)] * size  # a Fenwick tree of the heaviest chain that ends on each page, and its last run
    previous = []

    def heaviest(page: int) -> tuple[int, int]:
        found = (0, -1)
        while page:
            found, page = max(found, tree[page]), page & (page - 1)
        return found

    for run, (start, end) in enumerate(zip(bounds, bounds[1:], strict=False)):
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


def _cuts(stream: Stream, ours: list[int], theirs: list[int], starting: list[int], landmarks: Landmarks) -> list[int]:
    """Where in the key each page starts, between two landmarks."""
    starts = landmarks.starts
    wanted = [int(starts[min(number - 1, len(starts) - 1)]) - theirs[0] for number in starting]
    width, printed = ours[1] - ours[0], max(1, theirs[1] - theirs[0])
    if max(width, printed) > _MAX_COMPARED:
        earliest = latest = [min(width, place * width // printed) for place in wanted]
    else:
        opcodes = Indel.opcodes(landmarks.text(*theirs), stream.key[slice(*ours)])
        blocks = [block for block in opcodes if block.tag == "equal" and block.src_end - block.src_start >= _SHORTEST]
        earliest = [
            max((b.dest_start + min(place, b.src_end) - b.src_start for b in blocks if b.src_start < place), default=0)
            for place in wanted
        ]
        latest = [
            min(
                (b.dest_start + max(place, b.src_start) - b.src_start for b in blocks if b.src_end > place),
                default=width,
            )
            for place in wanted
        ]
    cuts = []
    for number, early, late in zip(starting, earliest, latest, strict=True):
        # Text from no page stays with the page before, unless the next is one that could not be read.
        unread = number <= len(landmarks.references) and landmarks.references[number - 1].state in ("missing", "weak")
        cuts.append(ours[0] + (early if unread else late))
    return cuts


def _shingles(key: str) -> tuple[NDArray[np.uint64], Longs]:
    hashes = code_points(key).astype(np.uint64)
    for doubling in range(_DOUBLINGS):
        step = 1 << doubling
        hashes = (hashes[:-step] * HASH_FACTOR ^ hashes[step:] ^ hashes[:-step] >> np.uint64(29)) * HASH_FACTOR
    at = np.flatnonzero(hashes < _KEPT_BELOW)
    return hashes[at], at
