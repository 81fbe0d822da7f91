"""The probability of each reading of a word: a conditional logit over the readings of a slot and "none of these".

Each reading scores the weighted sum of its evidence, and "none" scores 0. The weights stand in word_model.json.
"""

import json
import math
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import regex

from pdfassay.engines.recogniser import knows
from pdfassay.ocr.line_reading import SEPARATORS, LineReading, comparable
from pdfassay.ocr.slots import Slot, is_one_number
from pdfassay.text.lexicon import LISTED_LANGUAGES, is_known, load_lexicon
from pdfassay.text.normalise import fold_word
from pdfassay.text.quantities import YEAR, parse_quantity

WEIGHTS_FILE = Path(__file__).with_suffix(".json")
# The log probability of a text that the recogniser does not see at all.
UNSEEN = -14.0
# The recogniser is never taken to be surer than 1 less this.
LEAST_DOUBT = 1e-3
# So many of the recogniser's variants are searched for words, and so many words and numbers are weighed.
SEARCHED_VARIANTS, WORD_VARIANTS, NUMBER_VARIANTS = 50, 4, 8
# What a word is granted where no list can tell, on the Zipf scale.
USUAL_FREQUENCY = 3.5
# A number is a stranger in its column if this much more of the column has another format.
STRANGER = 0.8
LONGEST_WORD = 24
_LEADER = re.compile(r"[.·…]{3,}|…")
_RAISED_POINT = re.compile(r"(?<=\d)[·•∙‧](?=\d)")
_SEPARATOR = re.compile(rf"(?<=\d)[{re.escape(SEPARATORS)}](?=\d)")
# What readers make of a worn number of one or two digits.
_DIGIT_LOOK_ALIKES = re.compile(r"[aBgIilOoSsZz]{1,2}")
_GREEK = regex.compile(r"\p{Greek}")
_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:'\p{L}+)?")


class Option(NamedTuple):
    """One reading of a slot, with the evidence for it."""

    text: str
    evidence: Mapping[str, float]

    @property
    def is_confirmed(self) -> bool:
        """Whether a number is part of a total that adds up, or two readers have it and it suits its column."""
        # Both readers miss a faint first digit or point alike.
        return bool(self.evidence.get("adds_up") or (self.evidence.get("two_readers") and not self.is_stranger))

    @property
    def is_unsupported(self) -> bool:
        """Whether it is a word that no list knows and only one reader has."""
        found = self.evidence
        readers = (found.get(name, 0) > 0 for name in ("word_tesseract", "word_layer", "word_log_odds"))
        return found.get("spelling") == 0 and sum(readers) < 2

    @property
    def is_stranger(self) -> bool:
        """Whether it stands in a column of numbers and lacks their format. A year may head any column."""
        return self.evidence.get("against_column", 0) >= STRANGER and not YEAR.search(self.text)


def is_number(text: str) -> bool:
    return any(map(str.isdigit, text))


def looks_like_digits(text: str) -> bool:
    return bool(_DIGIT_LOOK_ALIKES.fullmatch(text))


def digits_of(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def bears_out(reading: str, number: str) -> bool:
    """Whether a reading has a number's digits, signs and symbols. It may miss or mistake a point, but not add one."""
    (theirs, their_marks), (ours, our_marks) = (_SEPARATOR.subn("", comparable(text)) for text in (reading, number))
    return _LETTERS.sub("", theirs) == _LETTERS.sub("", ours) and their_marks <= our_marks


def is_readable(text: str) -> bool:
    """Whether the recogniser knows all the letters of a text."""
    return text.isascii() or all(knows(character) for character in text if character.isalpha())


@lru_cache(1 << 14)
def spelling(text: str, language: str | None) -> float:
    """1 for a text of known words, 0 for one with an unknown word, and 0.5 where no word list can tell."""
    words = _LETTERS.findall(comparable_words(text))
    if language not in LISTED_LANGUAGES or not words:
        return 0.5
    return 1.0 if all(is_known(word, language) for word in words) else 0.5 if text.endswith("-") else 0.0


def comparable_words(text: str) -> str:
    return " ".join(map(comparable, text.split()))


def options(slot: Slot, language: str | None) -> list[Option]:
    """The readers' own readings of a slot, and the recogniser's near misses that are words or numbers."""
    texts = [
        vote.text.replace(" ", "") if is_one_number(vote.text.replace(" ", "")) else vote.text for vote in slot.votes
    ]
    if slot.line:
        seen = _tidied(slot.line.text)
        # The other readers are better at case and punctuation, and the recogniser at the shapes of signs and points.
        texts = [seen, *texts] if is_number(seen) else [*texts, seen]
        if len(slot.votes) != 1 or comparable(slot.votes[0].text) != comparable(seen) or spelling(seen, language) < 1:
            texts += _near_misses(slot.line, seen, language)
    distinct = {comparable(text): text for text in reversed(texts) if comparable(text)}
    return [
        Option(text, _evidence(slot, text, language)) for text in reversed(distinct.values()) if _is_seen(slot, text)
    ]


def probabilities(choices: Iterable[Option], weights: Mapping[str, float] | None = None) -> list[float]:
    weights = weights or fitted_weights()
    odds = [math.exp(sum(weights.get(name, 0) * value for name, value in one.evidence.items())) for one in choices]
    total = 1 + sum(odds)
    return [one / total for one in odds]


@cache
def fitted_weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def _is_seen(slot: Slot, text: str) -> bool:
    """Whether the print shows a trace of a text. A layer's word that no reader can find there has no probability."""
    readers = {vote.reader for vote in slot.votes if comparable(vote.text) == comparable(text)}
    return slot.line is None or readers != {"layer"} or slot.line.log_probability(text, True) > UNSEEN


def _near_misses(line: LineReading, seen: str, language: str | None) -> list[str]:
    """Numbers for what is mostly digits, and known words for the rest. A formula's θn is not made a word."""
    if len(line.marks) > LONGEST_WORD or _GREEK.search(seen):
        return []
    if 2 * len(digits_of(seen)) >= len(comparable(seen)):
        is_sure = line.log_probability(seen, True) > math.log(1 - LEAST_DOUBT)
        variants = [_SEPARATOR.sub(mark, seen) for mark in ".,"]
        variants += [] if is_sure else map(_tidied, line.variants(NUMBER_VARIANTS))
        return list(filter(parse_quantity, variants))
    words = {comparable(text): text for text in map(_tidied, reversed(line.variants(SEARCHED_VARIANTS)))}
    known = (text for text in reversed(words.values()) if _is_one_word(text) and spelling(text, language) == 1)
    return list(islice(known, WORD_VARIANTS))


def _tidied(text: str) -> str:
    return _RAISED_POINT.sub(".", _LEADER.sub("", text.replace(" ", "").strip("|")))


def _is_one_word(text: str) -> bool:
    return bool(_LETTERS.fullmatch(comparable(text).removesuffix("-")))


def _evidence(slot: Slot, text: str, language: str | None) -> dict[str, float]:
    key = comparable(text)
    # Signs and symbols have no spelling, and are weighed as numbers are.
    kind = "word" if any(map(str.isalpha, key)) and not is_number(key) else "number"
    agreeing = [vote for vote in slot.votes if comparable(vote.text) == key]
    tesseract = max((vote.confidence for vote in agreeing if vote.reader == "tesseract"), default=0.0)
    found = {
        kind: 1.0,
        f"{kind}_tesseract": tesseract,
        f"{kind}_layer": float(any(vote.reader == "layer" for vote in agreeing)),
    }
    if slot.line is None:
        found["one_reader"] = 1.0
    elif is_readable(text):
        exact = max(slot.line.log_probability(text), UNSEEN)
        loose = max(slot.line.log_probability(text, True), UNSEEN) if _SEPARATOR.search(key) else exact
        found[f"{kind}_log_odds"] = loose - math.log(max(-math.expm1(loose), LEAST_DOUBT))
        found["separator_doubt"] = loose - exact
    if kind == "number":
        readers = {vote.reader for vote in slot.votes if bears_out(vote.text, text)}
        found["two_readers"] = float(
            slot.line is not None and not slot.crowded and bears_out(_tidied(slot.line.text), text) + len(readers) > 1
        )
    else:
        found["spelling"] = spelling(text, language)
        found["frequency"] = (
            _frequency(text, language) if found["spelling"] == 1 else 2 * found["spelling"] * USUAL_FREQUENCY
        )
        found["length"] = math.log(len(key))
    return found


def _frequency(text: str, language: str | None) -> float:
    """Of its rarest word, on the Zipf scale."""
    assert language
    return min(load_lexicon(language).frequency(fold_word(word)) for word in _LETTERS.findall(comparable_words(text)))
