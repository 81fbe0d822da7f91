"""A first look at a page: a picture fine enough for its type, and a survey of the ink on it."""

import math
from collections.abc import Callable

import numpy as np

from pdfassay.arrays import Boxes
from pdfassay.ocr.boxes import areas
from pdfassay.ocr.ink import survey
from pdfassay.ocr.negatives import dark_on_light
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.records import Survey

# Pixels to the point: 288 dpi. The survey sees half of that.
USUAL_SCALE = 4.0
# A page's size in points says little, as some scanners write a point for each pixel. So the first picture of a
# large page has at most this many pixels, and is made again finer if its letters turn out to need that.
FIRST_PIXELS = 20_000_000
SMALL_LETTER_PIXELS = 14

# Draws the area that is looked at, with about so many pixels to the point.
Draw = Callable[[float], Picture]


def look_at(draw: Draw, area: Boxes, masks: Boxes | None = None, only: Boxes | None = None) -> tuple[Picture, Survey]:
    """Whatever lies under `masks`, or outside `only`, is left out."""

    def look(picture: Picture) -> tuple[Picture, Survey]:
        picture = dark_on_light(picture)
        picture = picture if masks is None else picture.without(masks)
        picture = picture if only is None else picture.only(only)
        left, top = picture.matrix[:2, 2]
        return picture, survey(np.asarray(picture.image.reduce(2)), picture.scale / 2, (left, top))

    scale = min(USUAL_SCALE, math.sqrt(FIRST_PIXELS / max(float(areas(area)[0]), 1)))
    picture, found = look(draw(scale))
    if found.type_size is None:
        too_coarse = scale < USUAL_SCALE and found.other_share > 0
    else:
        too_coarse = found.type_size * scale < SMALL_LETTER_PIXELS
    return look(draw(scale * 1.7)) if too_coarse else (picture, found)
