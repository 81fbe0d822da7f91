"""Word lists."""

from functools import cache

from spellchecker import SpellChecker


@cache
def _words(language: str) -> SpellChecker:
    return SpellChecker(language=language)


def is_known(word: str, language: str | None) -> bool | None:
    """Whether a word is in the language's list, or None where there is no list."""
    if language is None or language not in SpellChecker.languages():
        return None
    return word.lower() in _words(language)
