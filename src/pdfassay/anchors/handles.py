"""Search handles: short, exact substrings of one served line, for `grep -F`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ahocorasick_rs import AhoCorasick, Implementation

from pdfassay.anchors.body import Pages
from pdfassay.anchors.records import Place

# About four words, which are mostly unique in a corpus and still quick to type.
_SHORT = 24
# Lines of a long quote that offer a handle.
_MOST_LINES = 3
_TOKEN = re.compile(r"\S+")
# grep would take a leading hyphen for an option, and a spreadsheet any of these for a formula.
_BAD_START = tuple("-=+@")
_HARD_TO_TYPE = re.compile(r"[^ -~]|  ")


def handle_candidates(places: Iterable[Place], pages: Pages, longest: int) -> list[str]:
    """Pieces of the matched lines, the most wanted first. The last may reach beyond a short quote."""
    lines = [
        (text, line.start(), line.end())
        for page, start, end in places
        for text in [pages[page].reading.text]
        for line in re.compile(r"[^\n]+").finditer(text, start, end)
    ]
    lines = sorted(lines, key=lambda line: line[1] - line[2])[:_MOST_LINES]
    text, start, end = lines[0]
    candidates = [_window(text[start:end], _SHORT, longest)]
    candidates += [_window(text[start:end], longest, longest) for text, start, end in lines]
    candidates.sort(key=lambda handle: (len(handle) < _SHORT, bool(_HARD_TO_TYPE.search(handle))))
    if end - start > longest:
        # A long line, as a chunk file has, may differ from its like only further on.
        starts = [word.start() for word in _TOKEN.finditer(text, start, end)]
        for least in ((start + end - longest) // 2, end - longest):
            low = next((at for at in starts if at >= least), least)
            candidates.append(_window(text[low:end], longest, longest))
    else:
        room = longest - (end - start)
        line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
        words = [word.span() for word in _TOKEN.finditer(text, line_start, line_end)]
        low = min([start, *(a for a, _ in words if a >= start - room // 2)])
        candidates.append(_window(text[low:line_end], longest, longest))
    return list(dict.fromkeys(filter(None, candidates)))


def best_handle(candidates: list[str], counts: Mapping[str, int]) -> str | None:
    return min(candidates, key=counts.__getitem__, default=None)


class HandleCounter:
    """Counts every handle in one pass over the corpus."""

    def __init__(self, handles: list[str]) -> None:
        self._automaton = AhoCorasick(handles, implementation=Implementation.ContiguousNFA, store_patterns=True)
        self.counts: Counter[str] = Counter()

    def add(self, text: str) -> None:
        self.counts.update(self._automaton.find_matches_as_strings(text, overlapping=True))


def _window(line: str, enough: int, longest: int) -> str:
    """Whole words from the start of the line until there are enough characters."""
    words = [word.span() for word in _TOKEN.finditer(line)]
    start = next((a for a, _ in words if not line.startswith(_BAD_START, a)), None)
    if start is None:
        return line.strip().lstrip("".join(_BAD_START) + " ")[:longest].strip()
    ends = [end for _, end in words if start < end <= start + longest] or [start + longest]
    return line[start : next((end for end in ends if end - start >= enough), ends[-1])]
