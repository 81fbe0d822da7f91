"""Measures of any tool's text against a corpus's labels.jsonl. The keys of a label say which measure it feeds."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import partial_ratio_alignment

Label = Mapping[str, Any]

CELL_GAP = re.compile(r" {2,}|\|")
# A passage counts as found from this similarity, of 100.
FOUND = 95


def measure(labels: Sequence[Label], texts: Mapping[str, str]) -> dict[str, float]:
    letters = {label["document"]: _letters(texts.get(label["document"], "")) for label in labels if "document" in label}
    pairs, rows, pages = ([label for label in labels if key in label] for key in ("before", "cells", "truth"))
    measures = {}
    if pairs:
        measures["pairs in order"] = fmean(_in_order(pair, letters[pair["document"]]) for pair in pairs)
    if rows:
        measures["rows intact"] = fmean(_intact(row["cells"], texts.get(row["document"], "")) for row in rows)
    if pages:
        truths = dict.fromkeys((page["document"] for page in pages), "")
        for page in sorted(pages, key=lambda page: page["page"]):
            truths[page["document"]] += _letters(page["truth"])
        errors = sum(Levenshtein.distance(letters[name], truth) for name, truth in truths.items())
        measures["character error"] = errors / sum(map(len, truths.values()))
    return measures


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def _in_order(pair: Label, text: str) -> bool:
    first = partial_ratio_alignment(_letters(pair["before"]), text, score_cutoff=FOUND)
    after = _letters(pair["after"])
    rest = text[first.dest_start + 1 :] if first else ""
    return len(rest) >= len(after) and partial_ratio_alignment(after, rest, score_cutoff=FOUND) is not None


def _intact(cells: Sequence[str], text: str) -> bool:
    """Some line has the cells in their order, with a bar or a gap of two spaces between neighbours."""
    wanted = ["".join(unicodedata.normalize("NFKC", cell).split()) for cell in cells]
    pattern = re.compile(".*\0.*".join("\0*".join(map(re.escape, cell)) for cell in wanted))
    lines = unicodedata.normalize("NFKC", text).split("\n")
    return any(pattern.search(CELL_GAP.sub("\0", line).replace(" ", "")) for line in lines)
