"""What a page is judged against: its document's language and vocabulary, and the user's words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from pdfassay.quality.settings import ScoringSettings
from pdfassay.quality.tally import Tally, tally_page
from pdfassay.quality.vocabulary import Vocabulary, learn_vocabulary
from pdfassay.text.language import find_language

# The language is found from the start of this many pages, spread through the document.
_SAMPLE_PAGES, _SAMPLE_CHARACTERS = 12, 12_000
# Tallies take ten times the memory of their text. Those of a longer document are made twice, and not kept.
_KEPT_CHARACTERS = 10_000_000


@dataclass(frozen=True, slots=True)
class Context:
    settings: ScoringSettings
    language: str | None  # ISO 639-1; "und" for a language not known here; None where no text tells it
    vocabulary: Vocabulary
    user_words: frozenset[str]


def read_document(
    texts: Sequence[str], settings: ScoringSettings, user_words: frozenset[str]
) -> tuple[Context, Iterable[Tally]]:
    """The context, and each page's tally."""
    language = find_language(_sample(texts)) if settings.language == "auto" else settings.language
    tally = partial(tally_page, language=language)
    kept = list(map(tally, texts)) if sum(map(len, texts)) <= _KEPT_CHARACTERS else None
    vocabulary = learn_vocabulary(kept or map(tally, texts), language)
    return Context(settings, language, vocabulary, user_words), kept or map(tally, texts)


def _sample(texts: Sequence[str]) -> str:
    written = [text for text in texts if text]
    chosen = written[:: len(written) // _SAMPLE_PAGES + 1]
    return "\n".join(text[: _SAMPLE_CHARACTERS // len(chosen)] for text in chosen)
