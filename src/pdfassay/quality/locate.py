"""Where on a page the damage stands. A quote that touches it is refused, so the evidence must fit the page.

On a page with no sign of OCR, an odd word is the author's. The noisier the page, the less it takes.
"""

from bisect import bisect_right
from itertools import accumulate, groupby

from pdfassay.page.model import Damage, Reading
from pdfassay.page.reasons import Reason
from pdfassay.quality.confidence import Origin
from pdfassay.quality.kinds import Kind
from pdfassay.quality.tally import Tally, selection
from pdfassay.text.tokens import core_span, token_spans

NUMERALS = frozenset({Kind.CORRUPTED_NUMERAL, Kind.DOUBTFUL_NUMERAL})
_ALWAYS = frozenset({Kind.UNPRINTABLE, Kind.LONE_GLYPH, Kind.CORRUPTED_NUMERAL})
_IN_ANY_TEXT = _ALWAYS | {Kind.MISREAD}
_AFTER_OCR = _IN_ANY_TEXT | {Kind.DOUBTFUL_NUMERAL}
_IN_NOISE = _AFTER_OCR | {Kind.MALFORMED, Kind.MISREAD_NAME, Kind.RUN_TOGETHER, Kind.NEAR_WORD}
_IN_HEAVY_NOISE = _IN_NOISE | {Kind.UNKNOWN, Kind.SCRAP}
# Estimated shares of wrong words.
_NOISE, _HEAVY_NOISE = 0.015, 0.06
# A damaged line has this many damaged words, and they are this share of it.
_LINE_WORDS, _LINE_SHARE = 3, 0.5


def damaged_kinds(origin: Origin, as_typed: bool, word_error: float) -> frozenset[Kind]:
    """The kinds of token that count as damage on a page."""
    if as_typed:
        return _ALWAYS
    if word_error >= _NOISE:
        return _IN_HEAVY_NOISE if word_error >= _HEAVY_NOISE else _IN_NOISE
    return _IN_ANY_TEXT if origin == "supplied" else _AFTER_OCR


def locate_damage(reading: Reading, tally: Tally, kinds: frozenset[Kind], suspected: set[int]) -> list[Damage]:
    """Numerals and words, in the order of the text. A damaged line stands for the words in it.

    Tokens of the given kinds are damaged, and so are those at the suspected positions.
    """
    present = [kind for kind in kinds if tally.counts[kind]]
    damaged = suspected.union(tally.positions(selection(present))) if present else suspected
    if not damaged:
        return []
    text = reading.text
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    spans = token_spans(text)
    starts = [start for start, _ in spans]
    found: list[Damage] = []
    for line, group in groupby(sorted(damaged), lambda position: bisect_right(line_starts, starts[position])):
        first, last = (bisect_right(starts, line_starts[number] - 1) for number in (line - 1, line))
        # A glyph that opens a line of text is a bullet.
        positions = [at for at in group if not (at == first < last - 1 and tally.kinds[at] == Kind.LONE_GLYPH)]
        words = sum(kind < Kind.MARK for kind in tally.kinds[first:last])
        whole = sum(tally.kinds[at] < Kind.MARK for at in positions) >= max(_LINE_WORDS, _LINE_SHARE * words)
        if whole:
            found.append(_damage(Reason.DAMAGED_LINE, text, starts[first], spans[last - 1][1], line))
        for at in positions:
            is_numeral = tally.kinds[at] in NUMERALS & kinds
            if is_numeral or not whole:
                kind = Reason.CORRUPTED_NUMERAL if is_numeral else Reason.DAMAGED_WORD
                found.append(_damage(kind, text, *core_span(text, *spans[at]), line))
    return found


def _damage(kind: Reason, text: str, start: int, end: int, line: int) -> Damage:
    return Damage(kind, text[start:end], line, line + text.count("\n", start, end), start, end)
