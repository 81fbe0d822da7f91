"""Which page each part of a conversion is from. Page marks are believed unless the content contradicts them."""

from collections import Counter

from pdfassay.audit.converted import Converted
from pdfassay.audit.placing.cuts import divided
from pdfassay.audit.placing.shingles import Landmarks
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.markup import Plain

# Share of a page's landmarks that a section must hold to claim it against the marks.
_CLAIM = 0.3


def assign_pages(sections: list[tuple[Section, Plain]], landmarks: Landmarks) -> dict[int, Converted]:
    """A page number may lie past the PDF's last, where a mark says so and the content is from no page."""
    texts = [Converted([Section(plain.text, section.first_line)], plain.asides) for section, plain in sections]
    labels = [section.page for section, _ in sections]
    hits = [landmarks.find(text.keyed.key) for text in texts]
    votes = [Counter(landmarks.page_of(places).tolist()) for _, places in hits]
    pages = _pages_of_sections(labels, votes, landmarks)
    assigned: dict[int, Converted] = {}
    for text, label, (at, places), numbers in zip(texts, labels, hits, pages, strict=True):
        parts = [text] if len(numbers) == 1 else divided(text, numbers, at, places, landmarks)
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
    _add_unclaimed(pages, count)
    return [sorted(held) for held in pages]


def _add_unclaimed(pages: list[list[int]], count: int) -> None:
    """A page that no section claims may follow a mark that went missing, so it joins the section before it."""
    holder = {page: held for held in pages for page in held}
    for page in range(1, count + 1) if holder else ():
        if page not in holder:
            holder[page] = holder[page - 1 if page > 1 else min(holder)]
            holder[page].append(page)
