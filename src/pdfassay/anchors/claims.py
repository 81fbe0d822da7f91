"""What the page image must show for a match to stand: on a scan, every number, sign and unit, and every slip."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate, groupby

from pdfassay.anchors.body import Pages, damage_under
from pdfassay.anchors.records import Place, QuotedWords
from pdfassay.anchors.search import Match
from pdfassay.arrays import Box, Span
from pdfassay.page.model import Damage
from pdfassay.page.reasons import NUMBER_DAMAGE, Reason
from pdfassay.page.served import ServedPage
from pdfassay.page.unchecked import is_from_picture
from pdfassay.quality.proof import is_proved
from pdfassay.text.normalise import fold_text
from pdfassay.text.quantities import find_quantities

# Doubts about what OCR read, which a look at the print can settle. It cannot settle doubts about order or layout.
_MISREADINGS = frozenset((*NUMBER_DAMAGE, Reason.DAMAGED_WORD, Reason.DAMAGED_LINE))
_WIDEST_GAP = 1.2  # in heights of a word
_SIGNS = frozenset("+-±×÷=<>≤≥≈~%‰°$€£¥")


class Need(Enum):
    """How much an anchor's status asks of the image."""

    NOTHING = auto()  # the font was proved against the print
    NO_CONTRADICTION = auto()  # the text layer is typeset, and its font was not proved
    AGREEMENT = auto()  # the text was read from a picture
    PROOF = auto()  # our own text says something else, or is in doubt


@dataclass(frozen=True, slots=True)
class Claim:
    """That some words of one line are printed as the anchor quotes them."""

    document: str
    place: Place
    box: Box | None
    quoted: str
    served: str
    alternatives: tuple[str, ...]  # what other readers made of it
    need: Need
    language: str | None
    # Only in a scan's own text layer, whose boxes may stand beside the print: the words before and after it.
    neighbours: tuple[str, str] | None = None

    @property
    def is_slip(self) -> bool:
        return self.quoted != self.served


def claims_of(match: Match, pages: Pages) -> list[Claim]:
    """Supplied text has no image, and so no claims."""
    words = match.aligned or [word for place in match.places for word in words_at(place, pages)]
    words = [*words, *(word for place in match.labels for word in words_at(place, pages))]
    lines = groupby(words, lambda word: (word.place.page, pages[word.place.page].reading.line_at(word.place.start)))
    return [
        claim
        for (number, _), line in lines
        if pages[number].reading.source != "supplied"
        for claim in _line_claims(list(line), pages)
    ]


def unsettled_damage(match: Match, pages: Pages) -> list[Damage]:
    """The damage under a match, without the misreadings that its claims put to the image."""
    kinds = _MISREADINGS | {Reason.BROKEN_TABLE} if _is_unbroken_run(match, pages) else _MISREADINGS
    return [
        damage
        for place in match.places + match.labels
        for damage in damage_under([place], pages)
        if not (damage.kind in kinds and is_from_picture(pages[place.page], *place[1:]))
    ]


def words_at(place: Place, pages: Pages) -> list[QuotedWords]:
    """The whole words that a place touches, each quoted as it is served. Text without boxes is one piece."""
    reading = pages[place.page].reading
    spans = reading.spans[reading.words_in(place.start, place.end)].tolist() or [place[1:]]
    return [QuotedWords(Place(place.page, start, end), reading.text[start:end]) for start, end in spans]


def _line_claims(words: Sequence[QuotedWords], pages: Pages) -> Iterator[Claim]:
    page = pages[words[0].place.page]
    text, groups, disputed = page.reading.text, list(_quantity_groups(words)), set()
    for index, (place, quoted) in enumerate(words):
        is_doubted = any(damage.kind in _MISREADINGS for damage in damage_under([place], pages))
        if is_from_picture(page, *place[1:]) and (is_doubted or quoted != text[place.start : place.end]):
            groups.append((index, index + 1))
            disputed.add(index)
    for first, stop in _merged(groups):
        place = words[first].place._replace(end=words[stop - 1].place.end)
        if disputed.intersection(range(first, stop)):
            need = Need.PROOF
        elif is_from_picture(page, *place[1:]):
            need = Need.AGREEMENT
        elif page.reading.is_typed(place.start, place.end):
            continue
        else:
            need = Need.NOTHING if is_proved(page.reading, page.surface, *place[1:]) else Need.NO_CONTRADICTION
        yield Claim(
            page.document,
            place,
            page.reading.box_of(place.start, place.end),
            " ".join(word.quoted for word in words[first:stop]),
            " ".join(text[word.place.start : word.place.end] for word in words[first:stop]),
            tuple(damage.alternative for damage in damage_under([place], pages) if damage.alternative),
            need,
            page.score.language,
            _neighbours(page, place),
        )


def _neighbours(page: ServedPage, place: Place) -> tuple[str, str] | None:
    reading = page.reading
    if reading.source == "ocr" or not (page.surface and page.surface.scanned):
        return None
    start, end = reading.span_of_lines(reading.line_at(place.start))
    return "".join(reading.text[start : place.start].split()[-1:]), "".join(reading.text[place.end : end].split()[:1])


def _is_unbroken_run(match: Match, pages: Pages) -> bool:
    """Whether a quote's words stand side by side on the page, with no room for a lost cell between them.

    Such a quote is true of the print whatever became of its table.
    """
    (place, *others), reading = match.places + match.labels, pages[match.first_page].reading
    left, top, right, bottom = reading.boxes[reading.words_in(place.start, place.end)].T
    if others or not len(left):
        return False
    gaps, height = left[1:] - right[:-1], (bottom - top).min()
    is_level = top.max() < bottom.min() - height / 2
    return bool(is_level and ((gaps > -height) & (gaps < _WIDEST_GAP * height)).all())


def _quantity_groups(words: Sequence[QuotedWords]) -> Iterator[Span]:
    """Ranges of words that make a quantity. A sign that stands alone goes with the words on both its sides."""
    texts = [fold_text(word.quoted) for word in words]
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    for start, end in (quantity.span for quantity in find_quantities(" ".join(texts))):
        touched = [
            index for index, text in enumerate(texts) if starts[index] < end and start < starts[index] + len(text)
        ]
        yield touched[0], touched[-1] + 1
    for index, text in enumerate(texts):
        numbers = [n for n in (index - 1, index + 1) if 0 <= n < len(texts) and any(map(str.isdigit, texts[n]))]
        if numbers and _SIGNS.issuperset(text):
            yield min(index, *numbers), max(index, *numbers) + 1


def _merged(ranges: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for first, stop in sorted(ranges):
        if merged and first < merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((first, stop))
    return merged
