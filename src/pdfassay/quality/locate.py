"""Where on a page the damage stands. A quote that touches it is refused, so the evidence must fit the page.

On a page with no sign of OCR, an odd word is the author's. The noisier the page, the less it takes.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, groupby

import numpy as np

from pdfassay.quality.kinds import Kind
from pdfassay.quality.signals import Origin
from pdfassay.quality.tally import Tally, selection
from pdfassay.records.pages import Damage, Reading
from pdfassay.text.language import alternation
from pdfassay.text.lexicon import fold
from pdfassay.text.tokens import core_span, token_spans

_ALWAYS = {Kind.UNPRINTABLE, Kind.CORRUPTED_NUMERAL}
_AFTER_OCR = {Kind.MISREAD, Kind.DOUBTFUL_NUMERAL}
_IN_NOISE = {Kind.MALFORMED, Kind.MISREAD_NAME, Kind.RUN_TOGETHER, Kind.NEAR_WORD}
_IN_HEAVY_NOISE = {Kind.UNKNOWN, Kind.SCRAP}
_SUSPECT = range(Kind.CAPITALS, Kind.NUMBER)
# Estimated shares of wrong words.
_NOISE, _HEAVY_NOISE = 0.015, 0.06
# This many different misread words are no slips of the author: the page was typeset from OCR.
_MISREADINGS = 3
# The engine's confidence under which a number, or a word that no list has, is as often wrong as right.
_UNSURE = 50
# A damaged line has this many damaged words, and they are this share of it.
_LINE_WORDS, _LINE_SHARE = 3, 0.5
# A scrambled passage is this many unknown words on end, with vowels where chance would put them.
_PASSAGE_WORDS, _PASSAGE_LETTERS, _PASSAGE_ALTERNATION = 4, 20, 0.45
_LONG_KNOWN = selection({Kind.LONG_WORD, Kind.MEDIUM_WORD, Kind.WORD, Kind.TERM, Kind.NUMBER, Kind.FOREIGN})
_IS_SUSPECT = selection(_SUSPECT)
_MISREAD = selection({Kind.MISREAD})


def scrambled_passages(tally: Tally) -> set[int]:
    """The positions of tokens in runs that no language could pronounce, as one scrambled font leaves on a page."""
    found: set[int] = set()
    if tally.unknown < _PASSAGE_WORDS:
        return found
    start = 0
    suspect = tally.kinds.translate(_IS_SUSPECT)
    for length in map(len, tally.kinds.translate(_LONG_KNOWN).split(b"\1")):
        if length >= _PASSAGE_WORDS and suspect.count(1, start, start + length) >= max(_PASSAGE_WORDS, 0.6 * length):
            positions = [at for at in range(start, start + length) if suspect[at]]
            tokens = [tally.tokens[at] for at in positions]
            is_list = 3 * sum("," in token for token in tokens) > len(tokens)
            letters = sum(map(str.isalpha, "".join(set(tokens))))
            if not is_list and letters >= _PASSAGE_LETTERS and alternation(map(fold, tokens)) < _PASSAGE_ALTERNATION:
                found.update(range(positions[0], positions[-1] + 1))
        start += length + 1
    return found


def shows_misreading(tally: Tally) -> bool:
    return (
        tally.counts[Kind.MISREAD] >= _MISREADINGS
        and len({tally.tokens[position] for position in tally.positions(_MISREAD)}) >= _MISREADINGS
    )


def damaged_kinds(tally: Tally, origin: Origin, word_error: float) -> set[Kind]:
    """The kinds of token that count as damage on this page."""
    kinds = set(_ALWAYS)
    if origin in ("scan_layer", "ocr") or word_error >= _NOISE or shows_misreading(tally):
        kinds |= _AFTER_OCR
    elif origin == "supplied":
        kinds.add(Kind.MISREAD)
    if word_error >= _NOISE:
        kinds |= _IN_NOISE
    if word_error >= _HEAVY_NOISE:
        kinds |= _IN_HEAVY_NOISE
    return kinds


def locate_damage(reading: Reading, tally: Tally, kinds: set[Kind], scrambled: set[int]) -> list[Damage]:
    """Numerals and words, in the order of the text. A damaged line stands for the words in it."""
    unsure = reading.confidences is not None and bool((reading.confidences < _UNSURE).any())
    present = [kind for kind in (*kinds, Kind.LONE_GLYPH) if tally.counts[kind]]
    if not present and not scrambled and not unsure:
        return []
    text = reading.text
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    spans = token_spans(text)
    damaged = scrambled.union(
        tally.positions(selection(present)), _unsure_tokens(reading, tally, spans) if unsure else ()
    )
    starts = [start for start, _ in spans]
    found: list[Damage] = []
    for line, group in groupby(sorted(damaged), lambda position: bisect_right(line_starts, starts[position])):
        first, last = (bisect_right(starts, line_starts[number] - 1) for number in (line - 1, line))
        # A glyph that opens a line of text is a bullet.
        positions = [at for at in group if not (at == first < last - 1 and tally.kinds[at] == Kind.LONE_GLYPH)]
        words = sum(kind < Kind.MARK for kind in tally.kinds[first:last])
        whole = sum(tally.kinds[at] < Kind.MARK for at in positions) >= max(_LINE_WORDS, _LINE_SHARE * words)
        if whole:
            found.append(_damage("damaged_line", text, starts[first], spans[last - 1][1], line))
        for at in positions:
            is_numeral = tally.kinds[at] in (Kind.CORRUPTED_NUMERAL, Kind.DOUBTFUL_NUMERAL) and tally.kinds[at] in kinds
            if is_numeral or not whole:
                kind = "corrupted_numeral" if is_numeral else "damaged_word"
                found.append(_damage(kind, text, *core_span(text, *spans[at]), line))
    return found


def _damage(kind: str, text: str, start: int, end: int, line: int) -> Damage:
    return Damage(kind, text[start:end], line, line + text.count("\n", start, end), start, end)


def _unsure_tokens(reading: Reading, tally: Tally, spans: list[tuple[int, int]]) -> Iterator[int]:
    assert reading.confidences is not None
    starts = reading.spans[reading.confidences < _UNSURE, 0]
    for position in (np.searchsorted([start for start, _ in spans], starts, "right") - 1).tolist():
        if position >= 0 and Kind.FOREIGN <= tally.kinds[position] <= Kind.NOTATION:
            yield position
