"""Our boxes for text that poppler laid out."""

from pdfassay.records.pages import Reading, Words


def place_words(text: str, words: Words, mode: str) -> Reading:
    return Reading(text.rstrip("\n"), "text_layer", mode)
