"""Words with boxes become text."""

import numpy as np

from pdfassay.records.pages import Reading, Source, Words


def lay_out(words: Words, source: Source) -> Reading:
    if not words.text:
        return Reading("", source, "auto")
    gaps = ["", *np.where(np.diff(words.lines), "\n", " ").tolist()]
    lengths = np.array([len(word) for word in words.text])
    ends = np.cumsum(lengths + 1) - 1
    spans = np.stack([ends - lengths, ends], axis=1).astype(np.int32)
    text = "".join(gap + word for gap, word in zip(gaps, words.text, strict=True))
    return Reading(text, source, "auto", None, spans, words.boxes, words.confidences)
