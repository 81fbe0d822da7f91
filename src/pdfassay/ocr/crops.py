"""Reading one word or line afresh, in ways that differ enough for their agreement to mean something."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter

from pdfassay.layout.arrange import lay_out
from pdfassay.ocr.components import find_blots, ink_mask
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.records import CropReading, Pixels
from pdfassay.ocr.strips import Engine, Lens, Sheet
from pdfassay.ocr.words import sureness

# Each attempt's size and width of print. The second also sees black and white only, and the third a softened picture.
LENSES = (Lens(24), Lens(32, 1.2), Lens(18, 1.1))
# A crop taller than this many times its width holds a line that runs up or down the page.
SIDEWAYS = 1.5


def read_line(picture: Picture, engine: Engine, languages: str, attempt: int, angle: float | None) -> CropReading:
    """`angle` is what the page's print is turned by. Where that is unknown, a poor reading is tried other ways up."""
    picture = picture.smoothed()
    if angle is not None:
        return _read(picture.levelled(angle), engine, languages, attempt)
    best = _read(picture, engine, languages, attempt)
    tall = picture.image.height > SIDEWAYS * picture.image.width
    # Upside down, 6 is 9 and 18 is 81: a turned reading is taken only where the upright one is plainly none.
    if best.confidence < 50 and tall:
        turned = (_read(picture.levelled(turn), engine, languages, attempt) for turn in (270, 90))
        return max([best, *turned], key=lambda reading: reading.confidence)
    return best


def _read(picture: Picture, engine: Engine, languages: str, attempt: int) -> CropReading:
    pixels = np.asarray(picture.image)
    if np.median(pixels) < WHITE / 2 < pixels.max():
        pixels = WHITE - pixels
    paper = max(float(np.percentile(pixels, 90)), 1)
    pixels = np.minimum(pixels * np.float32(WHITE / paper), WHITE).astype(np.uint8)
    pixels, letter = _without_neighbours(pixels)
    if letter is None:
        return CropReading("", 0.0)
    image = Image.fromarray(pixels)
    if attempt % len(LENSES) == 1:
        image = Image.fromarray(~ink_mask(pixels)).convert("L")
    elif attempt % len(LENSES) == 2:
        image = image.filter(ImageFilter.GaussianBlur(letter / 30))
    sheet = Sheet(replace(picture, image=image), letter / picture.scale, engine, languages)
    words = sheet.read(LENSES[attempt % len(LENSES)], "line")
    return CropReading(
        " ".join(lay_out(words, "ocr").text.split()), float(sureness(words).min()) if words.text else 0.0
    )


def _without_neighbours(pixels: Pixels) -> tuple[Pixels, float | None]:
    """White out what reaches in from the lines above and below, and rules. Also gives the height of the letters."""
    blots, _ = find_blots(ink_mask(pixels))
    height, width = pixels.shape
    left, top, right, bottom = blots.T
    from_outside = ((top == 0) & (bottom < 0.4 * height)) | ((bottom == height) & (top > 0.7 * height))
    upright_rule = (top == 0) & (bottom == height) & (right - left < 0.15 * height)
    level_rule = (left == 0) & (right == width) & (bottom - top < 0.15 * height)
    stray = from_outside | upright_rule | level_rule
    pixels = pixels.copy()
    for x0, y0, x1, y1 in blots[stray].astype(int).tolist():
        pixels[max(y0 - 1, 0) : y1 + 1, max(x0 - 1, 0) : x1 + 1] = WHITE
    heights = (bottom - top)[~stray]
    return pixels, float(np.median(heights[heights >= heights.max() / 2])) if len(heights) else None
