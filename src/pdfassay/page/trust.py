"""The one meaning of trusted: on a page that is not quarantined, and touched by no damage."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

from pdfassay.arrays import Span
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage


class Trust:
    """Says why spans of one page's text cannot be trusted."""

    def __init__(self, page: ServedPage) -> None:
        self._of_page = list(page.score.reasons or [Reason.LOW_CONFIDENCE]) if page.score.quarantined else []
        self._damage = sorted((span, damage.kind) for span, damage in page.located_damage)
        self._reaches = list(accumulate((end for (_, end), _ in self._damage), max))

    def reasons(self, spans: Iterable[Span]) -> list[Reason]:
        """Empty where all the spans are trusted."""
        if not self._damage:
            return list(self._of_page)
        kinds = [kind for span in spans for _, kind in self._touching(span)]
        return list(dict.fromkeys([*self._of_page, *kinds]))

    def damaged_parts(self, span: Span) -> list[Span]:
        """The parts of a span that damage touches, in order of their starts. They may overlap."""
        if not self._damage:
            return []
        return [(max(start, span[0]), min(end, span[1])) for (start, end), _ in self._touching(span)]

    def _touching(self, span: Span) -> list[tuple[Span, Reason]]:
        first, stop = bisect_left(self._reaches, span[0] + 1), bisect_left(self._damage, span[1], key=_start)
        return [found for found in self._damage[first:stop] if found[0][1] > span[0]]


def _start(damage: tuple[Span, Reason]) -> int:
    return damage[0][0]
