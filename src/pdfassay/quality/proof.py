"""What the check of a page's glyphs against its print means for its score."""

from pdfassay.page.model import Damage, Reading, Surface, WordSource

# With this share of its glyphs proved, a page is not judged by its spelling. The others are listed where they stand.
MOSTLY_PROVED = 0.9


def is_exact(reading: Reading, surface: Surface | None) -> bool:
    """Whether most of a reading is a text layer that was seen to say what the page shows."""
    if reading.source != "text_layer" or surface is None or not surface.proved_glyphs:
        return False
    from_layer = 1.0 if reading.word_sources is None else (reading.word_sources == WordSource.LAYER).mean()
    return bool(surface.proved_glyphs >= MOSTLY_PROVED * surface.glyphs and from_layer > 0.5)


def is_proved(reading: Reading, surface: Surface | None, start: int, end: int) -> bool:
    """Whether every word of a span of a text layer was seen to say what the page shows."""
    if surface and surface.proof == "proved":
        return True
    if surface is None or not is_exact(reading, surface):
        return False
    boxes = reading.boxes[reading.words_in(start, end)].tolist()
    return bool(boxes) and _unchecked_boxes(surface).isdisjoint(map(tuple, boxes))


def unsettled(reading: Reading, surface: Surface | None, damages: list[Damage]) -> list[Damage]:
    """The damage that touches a word which OCR read, or whose glyphs could not be checked."""
    unchecked = _unchecked_boxes(surface) if surface and damages else set()

    def is_unsettled(words: slice) -> bool:
        from_ocr = reading.word_sources is not None and (reading.word_sources[words] != WordSource.LAYER).any()
        return bool(from_ocr) or not unchecked.isdisjoint(map(tuple, reading.boxes[words].tolist()))

    return [damage for damage in damages if (span := damage.span(reading)) and is_unsettled(reading.words_in(*span))]


def doubted_words(reading: Reading, surface: Surface | None) -> list[Damage]:
    """The doubts about a layer's words, wherever those words still stand in this reading."""
    if reading.source != "text_layer" or surface is None or not surface.doubts:
        return []
    spans = dict(zip(map(tuple, reading.boxes.tolist()), reading.spans.tolist(), strict=True))
    placed = [(doubt, spans.get((doubt.left, doubt.top, doubt.right, doubt.bottom))) for doubt in surface.doubts]
    return [Damage.at(doubt.kind, reading, span[0], span[1], doubt.alternative) for doubt, span in placed if span]


def _unchecked_boxes(surface: Surface) -> set[tuple[float, ...]]:
    return set(map(tuple, surface.unchecked.tolist()))
