"""The passage nearest to a quote that is not there, and the words in which they differ. It never passes."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pdfassay.anchors.body import Pages, text_at
from pdfassay.anchors.equivalence import same_values, without_gaps
from pdfassay.anchors.joined_text import JoinedText
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import DocumentSearch
from pdfassay.text.keyed import text_key
from pdfassay.text.normalise import normalise

# Pieces of the quote vote for where it starts. A few of about two words each survive several changed words.
_SEED_LENGTH = 10
_MOST_SEEDS = 12
MOST_HITS = 50
_CANDIDATES = 3
# A passage this similar on or beside the cited page is the one meant, and the rest is not searched.
_SURELY_MEANT = 85
# Alignment takes quadratic time, so only this much of a quote is aligned.
_LONGEST_ALIGNED = 1000
_MOST_DIFFERENCES = 8


@dataclass(slots=True)
class Suggestion:
    places: list[Place]
    text: str
    differences: str
    cause: str  # completes "The nearest passage"


def suggest(search: DocumentSearch, quote: str, page: int | None, least_similarity: float) -> Suggestion | None:
    places = nearest_places(search, text_key(quote), page, least_similarity)
    return compare(search.pages, places, quote) if places else None


def nearest_places(search: DocumentSearch, key: str, page: int | None, least_similarity: float) -> list[Place]:
    """The passage whose key is most like this one, looked for first on a page and beside it."""
    text = search.body
    head = key[:_LONGEST_ALIGNED]
    candidates = []
    if page is not None:
        near = text.extent(page - 1, page + 1)
        candidates = _aligned(text, head, _voted(text, head, *near) or [text.extent(page, page)])
    if not candidates or max(candidates)[0] < _SURELY_MEANT:
        candidates += _aligned(text, head, _voted(text, head, 0, len(text)))
    similarity, start, end = max(candidates, key=lambda candidate: candidate[0], default=(0.0, 0, 0))
    if start == end or similarity < least_similarity:
        return []
    return text.places(start, end + len(key) - len(head))


def compare(pages: Pages, places: list[Place], quote: str) -> Suggestion:
    """A passage, out to the ends of its words, and how the quote differs from it."""
    places = [_widened(pages[place.page].reading.text, place) for place in places]
    passage = normalise(text_at(places, pages)).text
    quoted = normalise(quote).text
    if quoted not in passage:
        differences = _differing_words(quoted.split(), passage.split())
        is_slight = text_key(quote) == text_key(passage) and same_values(quoted, passage)
        return Suggestion(
            places, passage, differences, "differs only in case, punctuation or spacing" if is_slight else "differs"
        )
    # The passage holds the quote, so what stands beside it is at fault.
    (first, start, _), (last, _, end) = places[0], places[-1]
    before, after = pages[first].reading.text[:start].split()[-1:], pages[last].reading.text[end:].split()[:1]
    printed = " ".join([*before, *text_at(places, pages).split(), *after])
    return Suggestion(places, printed, f"“{quoted}” → “{printed}”", "has it inside a longer number or word")


def seeds(key: str) -> list[tuple[int, str]]:
    """Pieces of a key, each after its offset."""
    step = max(_SEED_LENGTH, len(key) // _MOST_SEEDS)
    return [(at, key[at : at + _SEED_LENGTH]) for at in range(0, max(len(key) - _SEED_LENGTH, 0) + 1, step)]


def _voted(text: JoinedText, key: str, first: int, last: int) -> list[tuple[int, int]]:
    """The regions that hold most pieces of the key (seed and extend)."""
    slack = max(2 * _SEED_LENGTH, len(key) // 4)
    votes: Counter[int] = Counter()
    for offset, seed in seeds(key):
        hits = islice(text.find(seed, first, last), MOST_HITS)
        votes.update({(at - offset) // slack for at in hits})
    return [(max(n - 1, 0) * slack, (n + 2) * slack + len(key)) for n, _ in votes.most_common(_CANDIDATES)]


def _aligned(text: JoinedText, key: str, regions: list[tuple[int, int]]) -> list[tuple[float, int, int]]:
    """In each region, the range most like the key, after its similarity."""
    aligned = []
    for low, high in regions:
        region = text.key(low, high)
        if hit := fuzz.partial_ratio_alignment(key, region):
            start, end = _snapped(region, key, hit.dest_start, hit.dest_end)
            aligned.append((fuzz.ratio(key, region[hit.dest_start : hit.dest_end]), low + start, low + end))
    return aligned


def _snapped(text: str, needle: str, start: int, end: int) -> tuple[int, int]:
    """An alignment is as long as the quote. Move its ends to where the quote's own ends stand, if they are near."""
    slack = 2 * _SEED_LENGTH
    head, tail = needle[: _SEED_LENGTH // 2], needle[-_SEED_LENGTH // 2 :]
    starts = [at for at in range(max(start - slack, 0), min(start + slack, end)) if text.startswith(head, at)]
    start = min(starts, key=lambda at: abs(at - start), default=start)
    ends = [
        at for at in range(max(end - slack, start + 1), min(end + slack, len(text)) + 1) if text.endswith(tail, 0, at)
    ]
    return start, min(ends, key=lambda at: abs(at - end), default=end)


def _widened(text: str, place: Place) -> Place:
    """Out to the ends of its words, within reason for scripts without spaces."""
    page, start, end = place
    while start > max(place.start - 2 * _SEED_LENGTH, 0) and not text[start - 1].isspace():
        start -= 1
    while end < min(place.end + 2 * _SEED_LENGTH, len(text)) and not text[end].isspace():
        end += 1
    return Place(page, start, end)


def _differing_words(quoted: list[str], served: list[str]) -> str:
    pairs: list[tuple[str, str]] = []
    ours = theirs = 0
    for block in Levenshtein.editops(quoted, served).as_matching_blocks():
        if block.a > ours or block.b > theirs:
            pairs.append((" ".join(quoted[ours : block.a]), " ".join(served[theirs : block.b])))
        ours, theirs = block.a + block.size, block.b + block.size
    # Spacing, and the mark after the quote's last word, are worth a mention only where nothing else differs.
    unmarked = (quoted[-1], served[-1]) if quoted[-1] == served[-1].rstrip(".,;:") else None
    pairs = [pair for pair in pairs if without_gaps(pair[0]) != without_gaps(pair[1]) and pair != unmarked] or pairs
    listed = [f"{_shown(one)} → {_shown(other)}" for one, other in pairs[:_MOST_DIFFERENCES]]
    return "; ".join(listed + ["…"] * (len(pairs) > _MOST_DIFFERENCES))


def _shown(words: str) -> str:
    return f"“{words}”" if words else "nothing"
