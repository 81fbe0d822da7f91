"""Aligning a quote, word by word, with a passage that OCR may have misread. Only the image can then pass it."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from pdfassay.anchors.body import Pages
from pdfassay.anchors.claims import words_at
from pdfassay.anchors.equivalence import Excerpt, IsWord, says_the_same, without_gaps
from pdfassay.anchors.nearest import nearest_places
from pdfassay.anchors.records import Place, QuotedWords
from pdfassay.anchors.search import DocumentSearch, Match, Part, interpretations, variants
from pdfassay.inputs.locators import Citation
from pdfassay.page.unchecked import is_from_picture
from pdfassay.text.normalise import fold_text, normalise

OCR_SLIP = "OCR slip"
# A passage that is less like the quote, from 0 to 100, is another passage and not a misreading.
_LEAST_SIMILARITY = 70
# Each slip costs a look at the image.
_MOST_SLIPS = 12
_CONTEXT = 20


def match_with_slips(search: DocumentSearch, quote: str, cited: Citation) -> Match | None:
    """The nearest passage, if it would be the quote once some words that were read from a picture are mended."""
    matches = (_match(search, parts, cited) for parts in reversed(interpretations(quote)))
    return next(filter(None, matches), None)


def _match(search: DocumentSearch, parts: Sequence[Part], cited: Citation) -> Match | None:
    pages, match = search.pages, Match([], [], [OCR_SLIP])
    for index, part in enumerate(parts):
        places = nearest_places(search, part.key, cited.first, _LEAST_SIMILARITY)
        if not places or not all(is_from_picture(pages[place.page], *place[1:]) for place in places):
            return None
        words = [word for place in places for word in words_at(place, pages)]
        served = "".join(_printed(words))
        # The first letter of `Tbe` tells whether the quote changed its case. A tie goes to the quote as written.
        part = min(
            variants(part, index == 0, index + 1 == len(parts)),
            key=lambda part: Levenshtein.distance("".join(normalise(part.text).text.split()), served),
        )
        aligned = _aligned(normalise(part.text).text, words, pages, search.is_word)
        if not aligned or (match.aligned and not _follows(match.aligned[-1].place, aligned[0].place, search)):
            return None
        match.parts.append(part.text)
        match.covered.append(_widened(places, aligned[0].place, aligned[-1].place))
        match.liberties += part.liberties
        match.aligned += aligned
    slips = sum(quoted != pages[page].reading.text[start:end] for (page, start, end), quoted in match.aligned)
    return match if 0 < slips <= _MOST_SLIPS else None


def _aligned(quote: str, words: list[QuotedWords], pages: Pages, is_word: IsWord) -> list[QuotedWords] | None:
    """The quote shared out among the served words. Words that differ only as normalising allows stay as served."""
    printed, letters = _printed(words), quote.replace(" ", "")
    at = [index for index, character in enumerate(quote) if character != " "] + [len(quote)]
    lines = [(page, pages[page].reading.line_at(start)) for (page, start, _), _ in words]
    # Cuts (word, letter of the quote): wherever both have a space, and at the end of each line.
    cuts, candidates = [(0, 0)], _counterparts("".join(printed), letters)
    for index, offset in enumerate(accumulate(map(len, printed[:-1])), 1):
        spaces = [n for n in candidates[offset] if n > cuts[-1][1] and n < len(letters) and quote[at[n] - 1] == " "]
        if spaces or lines[index - 1] != lines[index]:
            cuts.append((index, (spaces or candidates[offset])[0]))
    aligned = []
    for (first, low), (stop, high) in pairwise([*cuts, (len(words), len(letters))]):
        place, quoted = words[first].place._replace(end=words[stop - 1].place.end), quote[at[low] : at[high]].strip()
        served = pages[place.page].reading.text[place.start : place.end]
        ours = " ".join(printed[first:stop])
        # A quote may start after a word's opening marks, and stop before its closing ones.
        if first == 0 and quoted[:1].isalnum():
            ours = ours.lstrip("\"'([")
        if stop == len(words) and ours.startswith(quoted) and not ours[len(quoted) :].strip("\"')].,;:!?"):
            ours = quoted
        if not quoted:
            return None
        is_same = says_the_same(quoted, Excerpt.of("", ours, ""), is_word)
        aligned.append(QuotedWords(place, served if is_same else quoted))
    return aligned if _stands_alone(quote, aligned[0].place, aligned[-1].place, pages, is_word) else None


def _printed(words: list[QuotedWords]) -> list[str]:
    """Each word folded, and without the hyphen that breaks it at the end of a line."""
    texts = [fold_text(word.quoted) for word in words]
    return [
        text[:-1] if text.endswith(("-", "\xad")) and text[-2:-1].isalpha() and following[:1].islower() else text
        for text, following in pairwise([*texts, ""])
    ]


def _counterparts(served: str, quoted: str) -> list[list[int]]:
    """For each offset in the served letters, the offsets in the quoted ones that an alignment sets against it."""
    offsets: list[list[int]] = [[] for _ in range(len(served) + 1)]
    for edit in Levenshtein.opcodes(served, quoted):
        if edit.tag == "insert":
            offsets[edit.src_start] += range(edit.dest_start, edit.dest_end + 1)
        for step in range(edit.src_end - edit.src_start + 1):
            offsets[edit.src_start + step].append(min(edit.dest_start + step, edit.dest_end))
    return offsets


def _stands_alone(quote: str, first: Place, last: Place, pages: Pages, is_word: IsWord) -> bool:
    """Whether the quote, put in the passage's place, cuts no number of the text around it."""
    before = pages[first.page].reading.text[max(first.start - _CONTEXT, 0) : first.start]
    after = pages[last.page].reading.text[last.end : last.end + _CONTEXT]
    return says_the_same(quote, Excerpt.of(before, quote, after), is_word)


def _follows(before: Place, after: Place, search: DocumentSearch) -> bool:
    """Whether an ellipsis can stand between two places of one page."""
    skipped = without_gaps(search.pages[before.page].reading.text[before.end : after.start])
    return before.page == after.page and before.end <= after.start and len(skipped) <= search.ellipsis_skip


def _widened(places: list[Place], first: Place, last: Place) -> list[Place]:
    """The places, widened to whole words."""
    places = [places[0]._replace(start=first.start), *places[1:]]
    return [*places[:-1], places[-1]._replace(end=last.end)]
