"""Where the reference was read from an image, whether it or the conversion made the mistake."""

from functools import cached_property
from typing import Literal

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from pdfassay.arrays import Box
from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.comparing.wording import digits
from pdfassay.audit.records import Severity
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.text.keyed import SEGMENT, KeyedText, text_key, without_accents
from pdfassay.text.lexicon import is_known
from pdfassay.text.negations import negations
from pdfassay.text.quantities import numbers_in
from pdfassay.text.tiling import FIRM, Range

# Whom the second readings side with. "neither" needs all of them to differ from both.
Vote = Literal["markdown", "reference", "neither", "undecided"]

_ATTEMPTS = 3
# Printed lines that one difference may cover and still be read again.
_MAX_LINES = 3
# Characters by which one side must be longer before it is a passage and not a misreading.
PASSAGE = 2 * FIRM
# Similarity, of 100, from which a second reading is taken to hold a passage.
_HOLDS = 85
# Characters that print alike, and then letters that worn type makes alike.
_STROKES = str.maketrans({"1": "i", "l": "i", "0": "o", "æ": "ae", "œ": "oe", "ſ": "f"})
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_BARS = tuple("|[]!")
_WORN = str.maketrans("tjfcbuw", "iiiehnv")
# A word of one letter, read as a figure.
_SMALL_WORDS = ("4a", "2a", "8a", "1i", "7i", "0o")


class Doubt:
    def __init__(self, reference: Reference, markdown: KeyedText, settings: AuditSettings) -> None:
        self._reference, self._source, self._markdown = reference, reference.keyed, markdown
        self._sure_confidence, self._crops_left = settings.audit_sure_confidence, settings.audit_max_crops

    def weigh(self, difference: Difference) -> Severity | None:
        """None where the reference is the likelier to be wrong."""
        theirs, ours = self._source.key[slice(*difference.source)], self._markdown.key[slice(*difference.markdown)]
        words = self._source.pieces(*difference.source)
        sure = sum(end - start for start, end in words if self._is_sure((start, end)))
        if sure - difference.added >= PASSAGE:
            return "Fail"
        if difference.added - difference.lost >= PASSAGE:
            return None if self._overlooked(difference) else "Fail"
        if not ours and self._is_read_twice(difference.source):
            return None
        if not ours and not self._is_negated(difference) and sure <= 1 and not (sure and theirs.isdigit()):
            # Specks, rules and pictures, read as text.
            return "Review" if self._is_wordy(words) else None
        if theirs and ours and self.is_misread(difference):
            return None
        vote, certain = self._vote(difference), sure == difference.lost
        if vote == "markdown":
            return None
        if vote == "reference" and certain:
            return "Fail"
        if (vote == "neither" or not certain) and self._is_slip(difference):
            return None
        if vote != "reference" and not ours and self._is_scraps(difference.source):
            return None
        if vote != "reference" and self._is_page_number(difference) and difference.added:
            return None
        return "Fail" if min(sure, difference.added) >= PASSAGE and not _is_near(theirs, ours) else "Review"

    def is_misread(self, difference: Difference) -> bool:
        """Whether it is a mistake that OCR is known for, so that no second reading is needed."""
        theirs, ours = self._source.key[slice(*difference.source)], self._markdown.key[slice(*difference.markdown)]
        start, end = difference.source
        if ours in _ORDINAL_ENDINGS and len(theirs) <= 3 and self._source.key[start - 1 : start].isdigit():
            return not digits(theirs)  # they are set small or raised
        # An upright letter may have been read as a bar or a bracket.
        left, right = ("i" * (bar in _BARS) for bar in (self._source.before(start)[-1:], self._source.before(end)[:1]))
        if (left or right) and not digits(ours) and _shape(left + theirs + right) == _shape(ours):
            return True
        if not theirs.isdigit() and digits(ours) and self._is_page_number(difference):
            return True
        if digits(theirs) and digits(ours) and (theirs.isdigit() or not ours.isdigit()):
            return False
        if not self._all_known(self._markdown, difference.markdown):
            return without_accents(theirs).translate(_STROKES) == without_accents(ours).translate(_STROKES)
        if len(theirs) == len(ours) == 1 and theirs + ours in _SMALL_WORDS:
            return True
        if digits(ours):
            return theirs.translate(_STROKES) == ours.translate(_STROKES)
        return _shape(theirs) == _shape(ours) or (
            self._is_slip(difference) and not self._all_known(self._source, difference.source)
        )

    def _is_slip(self, difference: Difference) -> bool:
        """A few letters apart, with no number or negation at stake."""
        theirs, ours = self._source.key[slice(*difference.source)], self._markdown.key[slice(*difference.markdown)]
        return not digits(ours) and not self._is_negated(difference) and _is_near(theirs, ours)

    def _is_negated(self, difference: Difference) -> bool:
        return negations(self._source.slice(*difference.source)) != negations(
            self._markdown.slice(*difference.markdown)
        )

    def _is_page_number(self, difference: Difference) -> bool:
        source, (start, end) = self._source, difference.source
        on_outer_line = "\n" not in source.slice(0, end) or "\n" not in source.slice(start, len(source.key))
        return on_outer_line and source.is_segment(start, end) and max(difference.lost, difference.added) <= 4

    def _is_scraps(self, span: Range) -> bool:
        """Whole lines without a word or a number in them, as OCR makes of the lettering on a map."""
        words = self._source.pieces(*span)
        return self._source.is_segment(*span) and not any(
            self._all_known(self._source, word)
            and (
                word[1] - word[0] > 3 or digits(self._source.key[slice(*word)]) or negations(self._source.slice(*word))
            )
            for word in words
        )

    def _is_read_twice(self, span: Range) -> bool:
        key, size = self._source.key, span[1] - span[0]
        lost = key[slice(*span)]
        return not lost.isdigit() and lost in (key[span[1] : span[1] + size], key[max(0, span[0] - size) : span[0]])

    def weigh_punctuation(self, difference: Difference) -> Severity | None:
        """OCR drops and invents points and dashes readily, so one reading without them settles it."""
        ours = numbers_in(
            self._markdown.before(difference.markdown[0])[-1:] + self._markdown.slice(*difference.markdown)
        )
        readings = [text for attempt in range(_ATTEMPTS) if (text := self._read(difference, attempt)) is not None]
        if any(ours and set(ours) <= set(numbers_in(text)) for text in readings):
            return None
        return "Fail" if len(readings) == _ATTEMPTS and self._is_sure(difference.source) else "Review"

    def is_on_image(self, difference: Difference) -> bool:
        """Whether OCR of the whole page, pictures included, holds text that the reference lacks."""
        if self._markdown.key[slice(*difference.markdown)] in self._source.key:
            return False
        lines = self._markdown.pieces(*difference.markdown, SEGMENT)
        return all(_holds(self._page_key, self._markdown.key[slice(*line)]) for line in lines)

    @cached_property
    def _page_key(self) -> str:
        witness = self._reference.witness
        return text_key(witness.page() or "") if witness else ""

    def _is_sure(self, word: Range) -> bool:
        confidences = self._reference.reading.confidences
        if confidences is not None and len(own := confidences[self._reference.words(*word)]):
            return bool(own.min() >= self._sure_confidence)
        return self._all_known(self._source, word)

    def _is_wordy(self, words: list[Range]) -> bool:
        return (
            sum(end - start for start, end in words if end - start > 3 and self._all_known(self._source, (start, end)))
            >= PASSAGE
        )

    def _all_known(self, keyed: KeyedText, span: Range) -> bool:
        words = (keyed.key[slice(*word)] for word in keyed.pieces(*span))
        return all(word.isdigit() or is_known(word, self._reference.language) is not False for word in words)

    def _overlooked(self, difference: Difference) -> bool:
        ours = self._markdown.key[slice(*difference.markdown)]
        if self._reference.reading.source != "ocr" and self.is_on_image(difference):
            return True
        return self._has_room(difference) and _holds(text_key(self._read(difference, 0) or ""), ours)

    def _has_room(self, difference: Difference) -> bool:
        return SEGMENT in self._source.boundaries[difference.source[0] : difference.source[1] + 1]

    def _vote(self, difference: Difference) -> Vote:
        """The reference wins only if no second reading sides with the Markdown, and most side with it."""
        source, ours = self._source.key, self._markdown.key[slice(*difference.markdown)]
        (start, end), (left, right) = difference.source, self._with_neighbours(difference.source)
        for_reference = 0
        converted = source[left:start] + ours + source[end:right]
        # Against another engine's layer, our own reading of the page settles most disputes at one go.
        foreign = self._reference.scanned and self._reference.reading.source != "ocr"
        if foreign and converted in self._page_key and source[left:right] not in self._page_key:
            return "markdown"
        for attempt in range(_ATTEMPTS):
            text = self._read(difference, attempt)
            if text is None:
                return "undecided"
            read = text_key(text)
            to_markdown = Levenshtein.distance(read, converted)
            to_reference = Levenshtein.distance(read, source[left:right])
            if to_markdown < to_reference and digits(ours) in digits(read):
                return "markdown"
            for_reference += to_reference < to_markdown and source[start:end] in read
        return "reference" if 2 * for_reference > _ATTEMPTS else "undecided" if for_reference else "neither"

    def _with_neighbours(self, span: Range) -> Range:
        return self._source.widened(max(0, span[0] - 1), min(len(self._source.key), span[1] + 1))

    def _read(self, difference: Difference, attempt: int) -> str | None:
        witness, boxes = self._reference.witness, self._boxes(difference)
        if witness is None or not boxes or len(boxes) > min(_MAX_LINES, self._crops_left):
            return None
        self._crops_left -= len(boxes) if attempt == 0 else 0
        texts = [witness.crop(box, attempt) for box in boxes]
        return None if None in texts else " ".join(filter(None, texts))

    def _boxes(self, difference: Difference) -> list[Box]:
        """The disputed place and a word on each side, line by line, with room for what the Markdown adds."""
        span = self._with_neighbours(difference.source)
        boxes = [box for line in self._source.pieces(*span, SEGMENT) if (box := self._reference.box(*line))]
        if not boxes or difference.added <= difference.lost or not self._has_room(difference):
            return boxes
        everything = self._reference.reading.boxes
        first, last = boxes[0], boxes[-1]
        height = first[3] - first[1]
        if last[1] - first[3] > height and len(boxes) == 2:
            boxes.insert(1, (float(everything[:, 0].min()), first[3], float(everything[:, 2].max()), last[1]))
        if len(boxes) > 1 and last[0] < first[2]:
            room = height * (difference.added - difference.lost + 1) * 0.6
            boxes[0] = (*first[:2], first[2] + room, first[3])
            boxes[-1] = (max(0, last[0] - room), *last[1:])
        return boxes


def _shape(key: str) -> str:
    """Without accents, and with the characters that OCR cannot tell apart as one."""
    return without_accents(key).translate(_STROKES).translate(_WORN)


def _is_near(theirs: str, ours: str) -> bool:
    return Levenshtein.distance(_shape(theirs), _shape(ours)) <= max(2, max(len(theirs), len(ours)) // 2)


def _holds(reading: str, passage: str) -> bool:
    if len(passage) < FIRM or len(reading) < len(passage) * _HOLDS / 100:
        return passage in reading
    found = fuzz.partial_ratio_alignment(passage, reading, score_cutoff=_HOLDS)
    return found is not None and digits(passage) in digits(reading[max(0, found.dest_start - 2) : found.dest_end + 2])
