"""chrF and the Jaccard index, on letters and digits."""

import numpy as np

from pdfassay.text.keyed import code_points
from pdfassay.text.shingles import HASH_FACTOR

_ORDERS = 6
_RECALL_WEIGHT = 2
_JACCARD_ORDER = 3


def chrf_and_jaccard(source: str, markdown: str) -> tuple[float | None, float | None]:
    """Precision and recall are averaged over the n-gram orders that both texts are long enough for."""
    if not source and not markdown:
        return None, None
    if source == markdown or not source or not markdown:
        return (float(source == markdown),) * 2
    codes = [code_points(text).astype(np.uint64) for text in (source, markdown)]
    grams = codes
    precision = recall = jaccard = 0.0
    orders = min(_ORDERS, len(source), len(markdown))
    for order in range(1, orders + 1):
        if order > 1:
            grams = [gram[:-1] * HASH_FACTOR + code[order - 1 :] for gram, code in zip(grams, codes, strict=True)]
        # The lowest bit says which text a gram is from, so that one sort counts both.
        tagged = np.sort(np.concatenate([grams[0] << 1, grams[1] << 1 | 1]))
        starts = np.flatnonzero(np.concatenate([[True], (tagged[1:] ^ tagged[:-1]) > 1]))
        in_markdown = np.add.reduceat(tagged & 1, starts).astype(np.int64)
        shared = np.minimum(in_markdown, np.diff(starts, append=len(tagged)) - in_markdown)
        recall += int(shared.sum()) / len(grams[0]) / orders
        precision += int(shared.sum()) / len(grams[1]) / orders
        if order <= _JACCARD_ORDER:
            jaccard = int(np.count_nonzero(shared)) / len(starts)
    weight = _RECALL_WEIGHT**2
    return (1 + weight) * precision * recall / (weight * precision + recall) if recall else 0.0, jaccard
