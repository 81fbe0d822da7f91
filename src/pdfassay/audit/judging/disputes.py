"""Where the reference may itself be wrong, as on a scan, the print decides between it and the conversion."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from pdfassay.arrays import Box, Boxes
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.judging.findings import quoted
from pdfassay.audit.records import Severity
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.inputs.conversions.markup import CELL, displayed
from pdfassay.page.model import Role
from pdfassay.text.keyed import SEGMENT, KeyedText, text_key, without_accents
from pdfassay.text.lexicon import is_known
from pdfassay.text.negations import negations
from pdfassay.text.normalise import fold_text
from pdfassay.text.tiling import FIRM, Range

# Characters by which one side must be longer before it is a passage and not a misreading.
PASSAGE = 2 * FIRM
# The print shows a text from this probability, and proves it from that.
_LIKELY, _PROVED = 0.5, 0.9
# Similarity, of 100, from which a reading is taken to hold a passage.
_HOLDS = 85
# Similarity, of 100, from which two texts are readings of the same print.
_SAME_PRINT = 50
# Past this the two sides have too little in common for pairs to matter.
_MOST_PAIRS = 10_000
# Up to this many letters make a word by chance.
_SCRAP = 3
# Arrows, operators, shapes and ticks, which OCR takes for letters.
_SYMBOL = re.compile("[*×°†‡•\u2190-\u27bf]")
_HYPHENATED = re.compile("[-¬\xad] *\n")
_BETWEEN_WORDS = re.compile(r"\s+")


class _Odds(NamedTuple):
    """The probability that the print says each side's text, and that it says a third thing."""

    converted: float
    reference: float
    other: float
    reading: str  # the likeliest of all


class Arbiter:
    """Settles the differences of one page of one conversion. It asks the print a limited number of times."""

    def __init__(self, reference: Reference, markdown: KeyedText, settings: AuditSettings) -> None:
        self._reference, self._source, self._markdown = reference, reference.keyed, markdown
        self._sure_confidence, self._questions_left = settings.audit_sure_confidence, settings.audit_max_crops

    def regrouped(self, differences: list[Difference]) -> list[Difference]:
        """Where OCR missed some cells and misread others, set each misread one against the most like it."""
        kept, lost, added = [], [], []
        for one in differences:
            theirs, ours = self._source.pieces(*one.source, SEGMENT), self._markdown.pieces(*one.markdown, SEGMENT)
            in_table = ours and CELL in self._markdown.before(ours[-1][0]) + self._markdown.before(ours[-1][1])
            is_short = max(one.lost, one.added) < PASSAGE
            if is_short and (not ours or (in_table and len(theirs) < len(ours))):
                lost += [Difference(cell, (one.markdown[0],) * 2) for cell in theirs] if ours else [one]
                added += [Difference((one.source[0],) * 2, cell) for cell in ours]
            else:
                kept.append(one)
        if len(lost) * len(added) > _MOST_PAIRS:
            return differences
        unpaired = {at: self._keys(one)[1] for at, one in enumerate(added)}
        for one in lost:
            if found := process.extractOne(self._keys(one)[0], unpaired, scorer=fuzz.ratio, score_cutoff=_SAME_PRINT):
                one = Difference(one.source, added[found[2]].markdown)
                del unpaired[found[2]]
            kept.append(one)
        return sorted([*kept, *(added[at] for at in unpaired)], key=attrgetter("markdown"))

    def parts(self, difference: Difference) -> list[Difference]:
        """A misread stretch, cut where a printed line or cell ends, so that each part can be looked at alone."""
        theirs, ours = self._keys(difference)
        starts = [start for start, _ in self._source.pieces(*difference.source, SEGMENT)]
        starts = [start for start in starts if start == starts[0] or not _HYPHENATED.match(self._source.before(start))]
        segments = list(pairwise([*starts, difference.source[1]]))
        cells = self._markdown.pieces(*difference.markdown, SEGMENT)
        if len(segments) == len(cells) and max(len(theirs), len(ours)) <= len(cells) * PASSAGE:
            return [Difference(*pair) for pair in zip(segments, cells, strict=True)]
        if len(segments) < 2 or not ours or fuzz.ratio(theirs, ours) < _SAME_PRINT:
            return [difference]
        facing = np.full(len(theirs), difference.markdown[0])
        for edit in Levenshtein.opcodes(theirs, ours):
            steps = np.arange(edit.src_end - edit.src_start)
            facing[edit.src_start : edit.src_end] += np.minimum(edit.dest_start + steps, edit.dest_end)
        places = [int(facing[start - difference.source[0]]) for start, _ in segments[1:]]
        cuts = [difference.markdown[0], *(self._markdown.widened(at, at)[0] for at in places), difference.markdown[1]]
        cuts = np.maximum.accumulate(cuts).tolist()
        parts = (Difference(*pair) for pair in zip(segments, pairwise(cuts), strict=True))
        return [part for part in parts if len(set(self._keys(part))) > 1]

    def settle(self, difference: Difference) -> Severity | None:
        """The severity of a difference in letters or digits. None where the reference is the one in the wrong."""
        theirs, ours = self._keys(difference)
        words = self._source.pieces(*difference.source)
        sure = sum(end - start for start, end in words if self._is_sure((start, end)))
        if sure - difference.added >= PASSAGE:
            return "Fail"
        if not ours:
            return self._settle_loss(difference, words)
        if difference.added - difference.lost >= PASSAGE:
            return None if self._was_overlooked(difference) else "Review" if self._is_weak else "Fail"
        is_slip = self._is_near(difference) and self._are_words(self._markdown, difference.markdown)
        if (is_slip and sure < difference.lost) or theirs == without_accents(ours):
            return None
        odds = self._ask(difference)
        if odds and odds.converted > max(odds.reference, odds.other):
            return None
        if not theirs and (self._is_read_as_punctuation(difference) or self._was_overlooked(difference)):
            return None
        if is_slip and not self._are_words(self._source, difference.source):
            return "Note" if odds and odds.reference >= _LIKELY else None
        if odds and odds.reference >= _PROVED:
            return "Fail"
        if is_slip and odds and odds.reference < _LIKELY:
            return None
        is_unlike = min(sure, difference.added) >= PASSAGE and fuzz.ratio(theirs, ours) < _SAME_PRINT
        return "Fail" if is_unlike else "Review"

    def settle_signs(self, difference: Difference) -> Severity | None:
        """The same for a difference in the signs, points and units of a number."""
        odds = self._ask(difference)
        if odds is None:
            return "Review"
        if odds.converted >= max(odds.reference, odds.other):
            return None
        return "Fail" if odds.reference >= _PROVED else "Review"

    def settle_copy(self, span: Range, rival: str) -> Severity | None:
        """The severity of a damaged word of the reference that the conversion has just the same."""
        box, text = self._reference.box(*span), self._reference.printed(*span)
        odds = self._weigh(box, text, rival) if box else None
        if odds and max(odds.reference, odds.other) >= _PROVED:
            return "Fail"
        if odds and odds.converted >= max(odds.reference, odds.other):
            return None
        # A converter can copy a layer, but not our OCR. With that, it is a second reader.
        return None if self._reference.is_our_reading(*span) else "Review"

    def is_on_image(self, difference: Difference) -> bool:
        """Whether OCR of the whole page, pictures included, holds text that the reference lacks."""
        if self._keys(difference)[1] in self._source.key:
            return False
        lines = self._markdown.pieces(*difference.markdown, SEGMENT)
        return all(_holds(self._page_key, self._markdown.key[slice(*line)]) for line in lines)

    @property
    def _is_weak(self) -> bool:
        return self._reference.state == "weak"

    @cached_property
    def _page_key(self) -> str:
        witness = self._reference.witness
        return text_key(witness.page() or "") if witness else ""

    def _keys(self, difference: Difference) -> tuple[str, str]:
        return self._source.key[slice(*difference.source)], self._markdown.key[slice(*difference.markdown)]

    def _settle_loss(self, difference: Difference, words: list[Range]) -> Severity | None:
        """OCR reads specks, rules, pictures and symbols as text, which a conversion is right to lack."""
        meant = [word for word in words if self._is_meant(word) and not self._is_read_twice(word)]
        if not meant:
            return None
        has_symbol = _SYMBOL.search(self._markdown.before(difference.markdown[0]))
        if has_symbol and all(end - start <= 2 and not self._source.key[start].isdigit() for start, end in meant):
            return None
        odds = self._ask(difference)
        if odds is None:
            return "Review"
        if odds.converted > max(odds.reference, odds.other):
            return None
        sure = [self._is_sure(word) for word in meant]
        if odds.reference >= _PROVED and all(sure):
            return "Fail"
        return "Review" if odds.reference >= _LIKELY or any(sure) else None

    def _is_meant(self, word: Range) -> bool:
        """Whether what OCR read is a word, a number or a cell, and no scrap."""
        key, reading = self._source.key[slice(*word)], self._reference.reading
        if key.isdigit() or negations(key):
            return len(key) > 1 or self._is_sure(word)
        if len(key) > _SCRAP and self._are_words(self._source, word):
            return True
        # The lettering of a map comes out as a word or less to a line.
        in_table = reading.role_of(self._reference.line(word[0])) == Role.TABLE
        return self._is_sure(word) and (in_table or (len(key) > 1 and not self._source.is_segment(*word)))

    def _is_read_twice(self, word: Range) -> bool:
        """Whether another word of the reference lies on the same print and has the same letters in it."""
        reading, own, key = self._reference.reading, self._reference.words(*word), self._source.key[slice(*word)]
        if own.stop <= own.start:
            return False
        middle = reading.boxes[own.start].reshape(2, 2).mean(axis=0)
        over = np.flatnonzero(((reading.boxes[:, :2] < middle) & (middle < reading.boxes[:, 2:])).all(axis=1)).tolist()
        return any(at != own.start and key in text_key(reading.text[slice(*reading.spans[at])]) for at in over)

    def _is_sure(self, word: Range) -> bool:
        confidences = self._reference.reading.confidences
        if confidences is not None and len(own := confidences[self._reference.words(*word)]):
            return bool(own.min() >= self._sure_confidence)
        return self._are_words(self._source, word)

    def _are_words(self, keyed: KeyedText, span: Range) -> bool:
        words = (keyed.key[slice(*word)] for word in keyed.pieces(*span))
        return all(word.isdigit() or is_known(word, self._reference.language) is not False for word in words)

    def _is_near(self, difference: Difference) -> bool:
        """Whether the two sides are a few letters apart, with no number or negation at stake."""
        theirs, ours = map(without_accents, self._keys(difference))
        printed, written = self._source.slice(*difference.source), self._markdown.slice(*difference.markdown)
        return (
            bool(theirs)
            and not digits(ours)
            and negations(printed) == negations(written)
            and Levenshtein.distance(theirs, ours) <= max(2, max(len(theirs), len(ours)) // 2)
        )

    def _ask(self, difference: Difference) -> _Odds | None:
        """Weigh both sides' versions of the printed words around a difference. None where the print cannot be asked."""
        (start, end), (at, stop) = difference.source, difference.markdown
        source, reference = self._source, self._reference
        left, right = start, end
        if not difference.lost or not difference.added:
            # What only one side has is weighed with its neighbours.
            left -= source.boundaries[start] != SEGMENT
            right += source.boundaries[end] != SEGMENT
        spans = reference.reading.spans[reference.words(left, right)]
        if right == left or not len(spans) or reference.line(left) != reference.line(right - 1):
            return None
        left, right = source.starts.searchsorted([spans[0][0], spans[-1][1]]).tolist()
        box, printed = reference.box(left, right), reference.printed(left, right)
        before, after = source.key[left:start], source.key[end:right]
        if self._markdown.key.endswith(before, 0, at) and self._markdown.key.startswith(after, stop):
            written = _word_at(self._markdown, (at - len(before), stop + len(after)))
        else:
            written = " ".join(
                (source.slice(left, start), quoted(self._markdown, (at, stop)), source.slice(end, right))
            )
        odds = self._weigh(box, written, printed) if box else None
        if box and odds and odds.converted < _LIKELY and difference.added > difference.lost + 1:
            # OCR may have stopped short of the word's end.
            room = next((gap for gap in self._gaps_on_line(box) if gap[0] >= box[2]), None)
            wider = (
                room
                and room[0] - box[2] < box[3] - box[1]
                and self._weigh((*box[:2], room[2], box[3]), written, printed)
            )
            return wider._replace(converted=1) if wider and _shows(wider, written) else odds
        return odds

    def _weigh(self, box: Box, converted: str, reference: str) -> _Odds | None:
        witness = self._reference.witness
        if witness is None or not self._questions_left:
            return None
        self._questions_left -= 1
        verdict = witness.weigh(box, (converted, reference))
        if verdict is None:
            return None
        best = max(verdict.probabilities)
        return _Odds(
            verdict.probabilities[0],
            verdict.probabilities[1],
            verdict.reading_probability * (verdict.reading_probability > best),
            verdict.reading,
        )

    def _is_read_as_punctuation(self, difference: Difference) -> bool:
        """Whether OCR has a stray mark after a word, where the conversion has a small raised or lowered character."""
        at = difference.source[0]
        written = "".join(self._markdown.before(place) for place in difference.markdown)
        strays = set(fold_text(self._source.before(at))) - set(fold_text(written)) - set(" \n-")
        return difference.added == 1 and self._source.key[at - 1 : at].isalpha() and bool(strays)

    def _was_overlooked(self, difference: Difference) -> bool:
        """Whether the print has what the conversion adds, in a place where the reference has nothing."""
        if self._reference.reading.source != "ocr" and self.is_on_image(difference):
            return True
        written = _word_at(self._markdown, difference.markdown)
        odds = (self._weigh(box, written, "") for box in self._gaps(difference))
        # The readers know few of the letters of formulas, so for one of those any print will do.
        is_symbol = difference.added == 1 and not self._keys(difference)[1].isascii()
        return any(one and (_shows(one, written) or (is_symbol and len(one.reading) == 1)) for one in odds)

    def _gaps(self, difference: Difference) -> Iterator[Box]:
        """Where what a conversion adds may be printed: beside the words around it, or between their lines.

        Words may be anywhere on those lines, since OCR reads the levels of a table's head in no fixed order.
        """
        reference, (start, end) = self._reference, difference.source
        before = reference.box(start - 1, start) if start else None
        after = reference.box(end, end + 1) if end < len(self._source.key) else None
        following = [gap for gap in self._gaps_on_line(before) if gap[0] >= before[2]] if before else []
        preceding = [gap for gap in self._gaps_on_line(after) if gap[2] <= after[0]] if after else []
        yield from dict.fromkeys(following[:1] + preceding[-1:])
        if before and after and after[1] - before[3] > before[3] - before[1]:
            boxes = reference.reading.boxes
            yield float(boxes[:, 0].min()), before[3], float(boxes[:, 2].max()), after[1]
        if not digits(self._keys(difference)[1]) and CELL in self._markdown.before(
            difference.markdown[0]
        ) + self._markdown.before(difference.markdown[1]):
            yield from dict.fromkeys(gap for word in (after, before) if word for gap in self._gaps_on_line(word))

    def _gaps_on_line(self, word: Box) -> list[Box]:
        """The stretches level with a word in which the reference has no letter or digit, from left to right."""
        boxes, surface = self._lettered_boxes, self._reference.surface
        height, middle = word[3] - word[1], (word[1] + word[3]) / 2
        level = sorted(boxes[(boxes[:, 1] < middle) & (boxes[:, 3] > middle)][:, ::2].tolist())
        starts, ends = (
            [0, *(right for _, right in level)],
            [*(left for left, _ in level), surface.width if surface else 0],
        )
        gaps = ((start + height / 4, end - height / 4) for start, end in zip(starts, ends, strict=True))
        return [(left, word[1], right, word[3]) for left, right in gaps if right - left > height / 2]

    @cached_property
    def _lettered_boxes(self) -> Boxes:
        reading = self._reference.reading
        first, stop = self._source.starts.searchsorted(reading.spans.T)
        return np.asarray(reading.boxes[stop > first])


def _shows(odds: _Odds, written: str) -> bool:
    """Whether a stretch of print has these words in it."""
    return odds.converted >= _LIKELY or _holds(text_key(odds.reading), text_key(written))


def _word_at(keyed: KeyedText, span: Range) -> str:
    """A range of the key with the symbols that touch it. For an empty range, the symbols that stand there."""
    if span[0] == span[1]:
        return displayed(keyed.before(span[0])).replace("|", "")
    leading, trailing = (_BETWEEN_WORDS.split(keyed.before(at)) for at in span)
    lead = leading[-1] if len(leading) > 1 or not span[0] else ""
    trail = trailing[0] if len(trailing) > 1 or span[1] == len(keyed.key) else ""
    return displayed(lead + keyed.slice(*span) + trail)


def _holds(reading: str, passage: str) -> bool:
    if len(passage) < FIRM or len(reading) < len(passage) * _HOLDS / 100:
        return passage in reading
    found = fuzz.partial_ratio_alignment(passage, reading, score_cutoff=_HOLDS)
    return found is not None and digits(passage) in digits(reading[max(0, found.dest_start - 2) : found.dest_end + 2])
