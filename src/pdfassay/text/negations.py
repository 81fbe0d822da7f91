"""Words that turn a statement into its opposite, or a number into a bound."""

import regex

from pdfassay.text.normalise import fold_text

_NEGATION = regex.compile(
    r"\b(?:not?|never|none|nor|neither|nothing|cannot|without|non|\w+n't"
    r"|ne|pas|jamais|sans|aucune?|nicht|kein\w{0,2}|nie|ohne|nunca|sin|não|sem|senza|niet|geen|не|нет|без|لا|لم|لن|ليس)\b"
    r"|ไม่|มิ|ห้าม|[不没沒未無无非]|ない|ません|않|없"
)
# The languages of those words.
NEGATION_LANGUAGES = frozenset(("en", "fr", "de", "es", "pt", "it", "nl", "ru", "ar", "th", "zh", "ja", "ko"))
# Characters that tell which word is negated.
_SCOPE = 5

_NEAR_NEGATION = (
    r"\b(?:hardly|scarcely|barely|seldom|rarely|unlikely|unable|fail(?:s|ed)? to|(?:lack|absence|devoid|instead) of"
    r"|rather than|far from being|kaum|selten|guère|rarement|apenas|raramente|едва)\b"
)
_REVERSAL = regex.compile(f"{_NEGATION.pattern}|{_NEAR_NEGATION}")
# Words through which a reversal reaches what follows: "not yet been found", "no evidence that it was".
_BRIDGE = r"(?:be|been|yet|to|longer|ever|always|any|of the|(?:evidence|signs?|indications?|proof) (?:of|that)|\w+ly)"
_REVERSAL_BEFORE = regex.compile(
    rf"(?:(?:{_REVERSAL.pattern})(?: {_BRIDGE}){{0,3}}|\b(?:almost|nearly)|(?:^|(?<=[.;:] ))no \p{{L}}+) ?\Z"
)
_NO_REVERSAL = regex.compile(r"not only|no \d|nicht nur|non seulement")
_BOUND_BEFORE = regex.compile(
    r"(?:\b(?:(?:less|more|fewer|greater|lower|higher|smaller|larger) than|up to|at (?:least|most)|in excess of"
    r"|exceed(?:s|ed|ing)?|over|under|below|above|minus|(?:weniger|mehr) als|bis zu|mindestens|höchstens"
    r"|(?:moins|plus|menos|más|mais) de|au moins|jusqu'à|менее|более)|少于|超过|น้อยกว่า|มากกว่า)"
    r"(?: (?:about|approximately|roughly|some))? ?\Z"
)
_NUMBER = r"[$€£]?[-.]?\d|(?:one|two|three|four|five|six|seven|eight|nine|ten|twenty|half|a (?:hundred|thousand))\b"
_OPENS_WITH_NUMBER = regex.compile(_NUMBER)
_ENDS_IN_NUMBER = regex.compile(r"\d\S*(?: per)?(?: \S+)?\Z")
_BOUND_AFTER = regex.compile(
    r" ?(?:(?:or (?:less|more|fewer|greater|lower|higher)|at (?:most|least)(?=[.,;]))\b|以下|以上|未満)"
)
_CONDITION = regex.compile(r"\b(?:if|unless|whether|provided that|assuming|wenn|falls|sofern|si|если)\b")
_NEGATION_AFTER = regex.compile(r" (?:not|nicht|niet|pas|never|nie|jamais)(?=[.,;!])")


def negations(text: str) -> int:
    return len(negated(text))


def negated(text: str) -> list[str]:
    """For each negation, the start of what follows it."""
    text = fold_text(text).lower()
    return [text[found.end() : found.end() + _SCOPE].strip() for found in _NEGATION.finditer(text)]


def has_reversal(text: str) -> bool:
    """Whether a text holds a negation, or a word such as `hardly` that comes close to one."""
    return bool(_REVERSAL.search(_plain(text)))


def has_condition(text: str) -> bool:
    return bool(_CONDITION.search(_plain(text)))


def qualifier_before(before: str, text: str) -> str | None:
    """The last words of `before`, if they reverse the text that follows or bound the number that it opens with."""
    before, text = _plain(before), _plain(text)
    found = _REVERSAL_BEFORE.search(before) or (
        _BOUND_BEFORE.search(before) if _OPENS_WITH_NUMBER.match(text) else None
    )
    if not found or _NO_REVERSAL.match(found[0] + text) or before[: found.start()].endswith(("or ", "-")):
        return None
    return found[0].strip()


def qualifier_after(text: str, after: str) -> str | None:
    """The first words of `after`, if they bound the quantity that ends the text, or close its clause by negating it."""
    after = _plain(after)
    found = _NEGATION_AFTER.match(after) or (_BOUND_AFTER.match(after) if _ENDS_IN_NUMBER.search(text) else None)
    return found[0].strip() if found else None


def _plain(text: str) -> str:
    return regex.sub(r"\s+", " ", fold_text(text).lower())
