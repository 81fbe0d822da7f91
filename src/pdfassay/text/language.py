"""Which language a text is in, told from its function words, which outlast heavy damage."""

from collections import Counter
from collections.abc import Collection
from functools import cache
from math import fsum
from string import ascii_lowercase

from pdfassay.text.language_patterns import MOST_LOOK_ALIKES, alternation, look_alike_share
from pdfassay.text.language_scripts import script_of
from pdfassay.text.lexicon import ENGLISH, LISTED_LANGUAGES, frequency_bands, is_known, zipf
from pdfassay.text.tokens import Shape, core_of, has_inner_capital, has_no_vowel, shape_of, term_of

# ISO 639's code for a language that is none of those known here.
UNDETERMINED = "und"

# By script, wordfreq's name for each language that is told by its function words.
_BY_WORDS = {
    "LATIN": "en ca cs da de es fi fil fr hu id is it lt lv nb nl pl pt ro sh sk sl sv tr vi",
    "CYRILLIC": "ru bg mk uk",
    "ARABIC": "ar fa ur",
    "HEBREW": "he",
    "GREEK": "el",
    "BENGALI": "bn",
    "DEVANAGARI": "hi",
}
_ISO_CODES = {"fil": "tl", "sh": "hr"}
_BY_SCRIPT = {
    "THAI": "th",
    "CJK": "zh",
    "HIRAGANA": "ja",
    "KATAKANA": "ja",
    "HANGUL": "ko",
    "LAO": "lo",
    "KHMER": "km",
    "MYANMAR": "my",
    "TIBETAN": "bo",
    "ORIYA": "or",
    "TAMIL": "ta",
    "TELUGU": "te",
    "KANNADA": "kn",
    "MALAYALAM": "ml",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "SINHALA": "si",
    "GEORGIAN": "ka",
    "ARMENIAN": "hy",
    "ETHIOPIC": "am",
}
# The frequency bands that hold a language's hundred or so function words.
_FUNCTION_BANDS = 320
# Prose scores about 0.5 in its own language, and under 0.1 in an unrelated one.
_PLAIN_ENGLISH = 0.3
_MOSTLY_ASCII = 0.97
_LEAST_EVIDENCE = 0.08
_HINT = 0.02
_LEAST_DISTINCT = 4
# Ruined English is full of two-letter scraps that are words in some language, so a rival must clearly win.
_RIVAL_MARGIN = 1.5
# With fewer of its words known, clean text is in another language. English has no close relative to mistake it for.
_KNOWN, _KNOWN_IN_ENGLISH = 0.7, 0.2
_KNOWN_IN_ENGLISH_LIST = 0.5
_FEWEST_WORDS, _TELLING_WORDS = 8, 30
_SHORTEST_MEAN_WORD = 4
# Languages have about 0.6 to 0.85. Letters drawn at random have 0.35.
_LEAST_ALTERNATION, _CHANCE_ALTERNATION = 0.6, 0.52


def find_language(text: str) -> str | None:
    """An ISO 639-1 code; UNDETERMINED for sound text in some other language; None for too little text, or garbage."""
    if _is_plain_english(text):
        return ENGLISH
    tokens = Counter(text.split())
    words = _count_words(tokens)
    script = _main_script(words)
    if script not in _BY_WORDS:
        return _BY_SCRIPT.get(script or "")
    words = Counter({word: count for word, count in words.items() if _script(word) == script})
    language = _best_language(words, script, _LEAST_EVIDENCE)
    if language is None:
        if script == "LATIN" and _known_share(words, ENGLISH) >= _KNOWN_IN_ENGLISH_LIST:
            return ENGLISH  # a table or a list
    elif language not in LISTED_LANGUAGES or _known_share(words, language) >= (
        _KNOWN_IN_ENGLISH if language == ENGLISH else _KNOWN
    ):
        return language
    # A close relative of a listed language shares its function words, but not the rest.
    return UNDETERMINED if _reads_like_language(tokens, words, script) else language


def further_language(text: str, found: Collection[str]) -> str | None:
    """A language of which the text seems to hold a passage, beside the listed ones already found."""
    explained = set[str]().union(*map(_function_words, found))
    present = set(text.lower().split()) - explained
    latin = map(_function_words, _BY_WORDS["LATIN"].split())
    if _is_mostly_ascii(text) and all(len(weights.keys() & present) < _LEAST_DISTINCT for weights in latin):
        return None
    words = _count_words(Counter(text.split()))
    others = Counter({word: count for word, count in words.items() if word not in explained})
    script = _main_script(others)
    if script not in _BY_WORDS:
        return None
    # A hint is enough where a word list can confirm it, but not one from two-letter scraps.
    hinted = _best_language(Counter({word: count for word, count in others.items() if len(word) > 2}), script, _HINT)
    return hinted if hinted in LISTED_LANGUAGES else _best_language(others, script, _LEAST_EVIDENCE)


def is_scrambled(text: str) -> bool:
    """Whether text in an alphabet is surely in no language at all."""
    words = _count_words(Counter(text.split()))
    script = _main_script(words)
    if words.total() < _TELLING_WORDS or script not in ("LATIN", "CYRILLIC", "GREEK") or find_language(text):
        return False
    # Greek has no relatives, and it is what the Symbol font makes of Latin letters.
    return script == "GREEK" or alternation(words.elements()) < _CHANCE_ALTERNATION or _is_disguised_english(words)


def uses_latin_script(language: str) -> bool:
    """As far as is known: any language that is not told by another script is taken to."""
    others = [code for script, codes in _BY_WORDS.items() if script != "LATIN" for code in codes.split()]
    return language not in others and language not in _BY_SCRIPT.values()


def _is_mostly_ascii(text: str) -> bool:
    return len(text.encode("ascii", "ignore")) >= _MOSTLY_ASCII * len(text)


def _is_plain_english(text: str) -> bool:
    """A shortcut for the usual case, which needs no other language's words."""
    if not _is_mostly_ascii(text):
        return False
    words = list(filter(str.isalpha, text.lower().split()))
    return (
        _evidence(Counter(filter(_function_words(ENGLISH).__contains__, words)), ENGLISH, len(words)) >= _PLAIN_ENGLISH
    )


def _count_words(tokens: Counter[str]) -> Counter[str]:
    words: Counter[str] = Counter()
    for token, count in tokens.items():
        word = term_of(token)
        if word.isalpha() or (not word.isascii() and word[0].isalpha()):
            words[word] += count
    return words


def _script(word: str) -> str:
    return "LATIN" if word.isascii() else script_of(word[0])


def _main_script(words: Counter[str]) -> str | None:
    letters: Counter[str] = Counter()
    for word, count in words.items():
        if word.isascii():
            letters["LATIN"] += count * len(word)
        else:
            letters.update(list(map(script_of, filter(str.isalpha, word))) * count)
    # An ideograph says as much as three letters, and Japanese is told from Chinese by its kana.
    kana, han = letters.pop("HIRAGANA", 0) + letters.pop("KATAKANA", 0), letters.pop("CJK", 0)
    letters["HIRAGANA" if 10 * kana > han else "CJK"] = 3 * (kana + han)
    letters["HANGUL"] *= 2
    script, count = letters.most_common(1)[0]
    return script if count else None


def _best_language(words: Counter[str], script: str, least: float) -> str | None:
    total = words.total()
    if script == "LATIN" and _evidence(words, ENGLISH, total) >= _PLAIN_ENGLISH:
        return ENGLISH
    scores = {
        name: _evidence(words, name, total) * (_RIVAL_MARGIN if name == ENGLISH else 1)
        for name in _BY_WORDS[script].split()
    }
    best = max(scores, key=scores.__getitem__)
    return _ISO_CODES.get(best, best) if scores[best] >= least else None


@cache
def _function_words(language: str) -> dict[str, float]:
    """Each with its weight: the more frequent and the longer, the more it tells."""
    bands = frequency_bands(language, "small", _FUNCTION_BANDS)
    return {
        word: (zipf(number) - 5.3) * min(len(word) - 1.5, 1.5)
        for number, band in enumerate(bands)
        for word in band
        if len(word) > 1 and not word[0].isdigit()
    }


def _evidence(words: Counter[str], language: str, total: int) -> float:
    weights = _function_words(language)
    found = [weights[word] * words[word] for word in weights.keys() & words.keys()]
    # Halving the strongest keeps one chance match, repeated down a table, from deciding.
    return (fsum(found) - max(found) / 2) / total if len(found) >= _LEAST_DISTINCT else 0.0


def _known_share(words: Counter[str], language: str) -> float:
    """Among the words of four letters or more, the most frequent counting most: damage seldom repeats itself."""
    weights = {word: min(count, 3) ** 2 for word, count in words.items() if len(word) >= 4}
    known = sum(weight for word, weight in weights.items() if is_known(word, language) or is_known(word, ENGLISH))
    return known / sum(weights.values()) if weights else 0.0


def _is_disguised_english(words: Counter[str]) -> bool:
    """Written backwards, or shifted along the alphabet. Either can leave the vowels in plausible places."""
    frequent = words.most_common(_TELLING_WORDS)
    disguises = [Counter({word[::-1]: count for word, count in frequent})]
    for shift in range(1, len(ascii_lowercase)):
        table = str.maketrans(ascii_lowercase, ascii_lowercase[shift:] + ascii_lowercase[:shift])
        disguises.append(Counter({word.translate(table): count for word, count in frequent}))
    total = words.total()
    return any(_evidence(disguise, ENGLISH, total) >= _PLAIN_ENGLISH / 2 for disguise in disguises)


def _reads_like_language(tokens: Counter[str], words: Counter[str], script: str) -> bool:
    """Clean shapes and, in an alphabet, vowels that alternate with consonants. A scrambled font has neither."""
    total = words.total()
    if total < _FEWEST_WORDS or script == "GREEK" or look_alike_share(words) > MOST_LOOK_ALIKES:
        return False
    noisy = (Shape.MALFORMED, Shape.SPECK, Shape.UNPRINTABLE)
    if (
        sum(
            count
            for token, count in tokens.items()
            if shape_of(token) in noisy or has_inner_capital(token) or has_no_vowel(core_of(token))
        )
        > total / 8
    ):
        return False
    if script not in ("LATIN", "CYRILLIC"):
        return True
    if _is_disguised_english(words):
        return False
    long_enough = sum(count * len(word) for word, count in words.items()) >= _SHORTEST_MEAN_WORD * total
    return long_enough and alternation(words.elements()) >= _LEAST_ALTERNATION
