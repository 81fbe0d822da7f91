"""A formula of several lines as preformatted text, in which each part stands over or under what it does in print."""

from textwrap import dedent

from pdfassay.arrays import Span
from pdfassay.export.markdown.inline import Inline, escape_html

LETTER = 0.8  # of the mean width of a character; a narrower grid leaves room for the spaces
WIDEST = 200  # characters, which bounds the padding of a formula in tiny type


def write_formula(inline: Inline, lines: list[Span]) -> str:
    """Only text that was laid out from boxes has one for every word. Any other keeps its own spacing."""
    if inline.reading.mode == "auto" and len(inline.reading.spans):
        texts = _placed(inline, lines)
    else:
        texts = [inline.written([line], escape_html) for line in lines]
    return "\n".join(["<pre>", dedent("\n".join(texts)), "</pre>"])


def _placed(inline: Inline, lines: list[Span]) -> list[str]:
    reading = inline.reading
    words = reading.words_in(lines[0][0], lines[-1][1])
    (starts, ends), (lefts, _, rights, _) = reading.spans[words].T, reading.boxes[words].T
    origin = float(lefts.min())
    letter = max(LETTER * (rights - lefts).sum() / (ends - starts).sum(), (rights.max() - origin) / WIDEST, 0.01)
    texts = []
    for first, last in lines:
        words = reading.words_in(first, last)
        text, reached = "", -1
        for (start, end), left in zip(reading.spans[words].tolist(), reading.boxes[words, 0].tolist(), strict=True):
            span = max(start, first), min(end, last)
            padding = max(round((left - origin) / letter) - reached, 1)
            text += " " * padding + inline.written([span], escape_html)
            reached += padding + span[1] - span[0]
        texts.append(text)
    return texts
