"""Words that turn a statement into its opposite."""

import regex

from pdfassay.text.normalise import fold_text

_NEGATION = regex.compile(
    r"\b(?:not?|never|none|nor|neither|nothing|cannot|without|non|\w+n't"
    r"|ne|pas|jamais|sans|aucune?|nicht|kein\w{0,2}|nie|ohne|nunca|sin|não|sem|senza|niet|geen|не|нет|без|لا|لم|لن|ليس)\b"
    r"|ไม่|มิ|ห้าม|[不没沒未無无非]|ない|ません|않|없"
)
# Characters that tell which word is negated.
_SCOPE = 5


def negations(text: str) -> int:
    return len(negated(text))


def negated(text: str) -> list[str]:
    """For each negation, the start of what follows it."""
    text = fold_text(text).lower()
    return [text[found.end() : found.end() + _SCOPE].strip() for found in _NEGATION.finditer(text)]
