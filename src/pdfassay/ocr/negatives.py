"""Turning light print on a dark ground into dark print on a light one."""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from pdfassay.ocr.components import find_blots
from pdfassay.ocr.picture import WHITE, Picture

DARK = 140
# Bars are looked for in a picture so many times smaller, where the print on them melts into them.
SHRINK = 8
# A bar is at least this many of those pixels high, and fills this share of its box.
LOWEST_BAR, FILL = 4, 0.7
# Print is lighter than its bar by this much, and covers between these shares of it.
CONTRAST, LEAST_PRINT, MOST_PRINT = 80, 0.01, 0.4


def dark_on_light(picture: Picture) -> Picture:
    """For a whole negative or a dark slide, and for bars such as the head of a table."""
    small = np.asarray(picture.image.reduce(SHRINK))
    if (small < DARK).mean() > 0.6 and _is_negative(picture.image):
        return replace(picture, image=ImageOps.invert(picture.image))
    blots, areas = find_blots(small < DARK)
    width, height = (blots[:, 2:] - blots[:, :2]).T
    bars = blots[(height >= LOWEST_BAR) & (width >= 2 * height) & (areas >= FILL * width * height)]
    image = picture.image.copy() if len(bars) else picture.image
    for left, top, right, bottom in (bars * SHRINK).astype(int).tolist():
        inset = SHRINK // 2
        inner = (left + inset, top + inset, min(right, image.width) - inset, min(bottom, image.height) - inset)
        pixels = np.asarray(image.crop(inner), np.float32)
        ground = float(np.median(pixels))
        edge = np.concatenate([pixels[0], pixels[-1]])
        if (np.abs(edge - ground) < CONTRAST / 2).mean() > 0.85 and (
            LEAST_PRINT < (pixels > ground + CONTRAST).mean() < MOST_PRINT
        ):
            turned = np.clip((WHITE - pixels) * (WHITE / (WHITE - ground)), 0, WHITE).astype(np.uint8)
            image.paste(WHITE, (left - inset, top - inset, right + inset, bottom + inset))
            image.paste(Image.fromarray(turned), inner)
    return replace(picture, image=image)


def _is_negative(image: Image.Image) -> bool:
    """In its middle, most is evenly dark and a little is much lighter."""
    width, height = image.size
    middle = image.resize((400, 400), Image.Resampling.NEAREST, (width / 10, height / 10, width * 0.9, height * 0.9))
    darkest, ground, lightest = np.percentile(np.asarray(middle), (1, 60, 99.8))
    return bool(ground < DARK and lightest - ground > 2 * (ground - darkest) + 20)
