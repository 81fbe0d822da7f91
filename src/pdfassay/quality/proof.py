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


def is_from_layer(reading: Reading, damage: Damage) -> bool:
    """Whether none of the damaged words was read by OCR."""
    span = damage.span(reading)
    if reading.word_sources is None or span is None:
        return True
    return bool((reading.word_sources[reading.words_in(*span)] == WordSource.LAYER).all())


def doubted_words(reading: Reading, surface: Surface | None) -> list[Damage]:
    """The doubts about a layer's words, wherever those words still stand in this reading."""
    if reading.source != "text_layer" or surface is None or not surface.doubts:
        return []
    spans = dict(zip(map(tuple, reading.boxes.tolist()), reading.spans.tolist(), strict=True))
    placed = [(doubt, spans.get((doubt.left, doubt.top, doubt.right, doubt.bottom))) for doubt in surface.doubts]
    return [Damage.at(doubt.kind, reading, span[0], span[1], doubt.alternative) for doubt, span in placed if span]
