"""Template matching: how much a glyph looks like each character, in the fonts that MuPDF carries.

Glyphs are compared by the cosine of their gradient direction histograms, the usual features of classical OCR, less a
penalty for standing at another height.
"""

import math
import string
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pdfassay.engines.mupdf.fonts import EM, Bitmap, fallback_font, symbol_fonts, text_fonts

Vectors = NDArray[np.float32]

LIGATURES = ("ff", "fi", "fl", "ffi", "ffl", "ti", "tt", "ft", "Th")
# What a glyph may be corrected to. Characters that look the same as one of these are left out.
TEXT = (
    *string.digits, *string.ascii_letters, *string.punctuation, *LIGATURES,
    *"−—±×÷≤≥≠≈°·•§¶†‡©®™€£¥¢‰½¼¾“”‘’«»…√∞∈→←↑↓", *"αβγδεϵζηθλμξπρστφχψωΓΔΘΛΠΣΦΨΩ",
    *"áàâäãåçéèêëíìîïñóòôöõøúùûüßæœÉÄÖÜÅØÆ",
)  # fmt: skip
ORNAMENTS = "✓✔✗✘☐☑☒■□○●◆◇▲▼▶◀➢➔★❖"

SIDE, MARGIN, ZONES, DIRECTIONS = 32, 2, 7, 8
_CENTRES = np.linspace(MARGIN + 1, SIDE - MARGIN - 2, ZONES, dtype=np.float32)[:, None]
ZONE_WEIGHTS = np.exp(-0.5 * ((np.arange(SIDE, dtype=np.float32) - _CENTRES) / (0.55 * SIDE / ZONES)) ** 2)
# Taken off the cosine for each em by which the top and the bottom differ, beyond what type designs do.
HEIGHT_WEIGHT, HEIGHT_SLACK = 0.5, 0.07


@dataclass(slots=True)
class Features:
    """Entry i of both arrays describes bitmap i."""

    shape: Vectors  # of unit length
    height: Vectors  # rows of the top and the bottom, in ems


def features(bitmaps: list[Bitmap]) -> Features:
    squares = np.zeros((len(bitmaps), SIDE, SIDE), np.float32)
    for square, bitmap in zip(squares, bitmaps, strict=True):
        # The square root keeps a stroke from a blot, yet lets a condensed face match a wide one.
        height, width = (
            int(math.sqrt(side / max(bitmap.ink.shape)) * (SIDE - 2 * MARGIN)) for side in bitmap.ink.shape
        )
        top, left = (SIDE - height) // 2, (SIDE - width) // 2
        resized = Image.fromarray(bitmap.ink).resize((width, height), Image.Resampling.BILINEAR)
        square[top : top + height, left : left + width] = np.asarray(resized)
    down, across = np.gradient(squares, axis=(1, 2))
    strength = np.sqrt(down * down + across * across).ravel()
    edges = strength.nonzero()[0]
    turn = np.arctan2(down.ravel()[edges], across.ravel()[edges]) * np.float32(DIRECTIONS / (2 * np.pi))
    # The two nearest directions share each pixel's strength.
    lower, planes = np.floor(turn), np.zeros((DIRECTIONS, len(strength)), np.float32)
    for direction in (lower, lower + 1):
        planes[direction.astype(np.intp), edges] = strength[edges] * (1 - abs(turn - direction))
    zones = ZONE_WEIGHTS @ (planes.reshape(-1, SIDE) @ ZONE_WEIGHTS.T).reshape(DIRECTIONS, -1, SIDE, ZONES)
    shape = np.sqrt(zones.swapaxes(0, 1).reshape(len(bitmaps), -1))
    shape /= np.linalg.norm(shape, axis=1, keepdims=True)
    return Features(shape, np.array([(top, top + len(ink)) for ink, _, top in bitmaps], np.float32) / EM)


def likeness(glyph: Features, templates: Features) -> tuple[Vectors, Vectors]:
    """One glyph against each template: the cosine, and the penalty for its height."""
    apart = np.maximum(abs(templates.height - glyph.height) - HEIGHT_SLACK, 0)
    return templates.shape @ glyph.shape[0], HEIGHT_WEIGHT * (apart[:, 0] + apart[:, 1])


def _drawings(text: str) -> list[Bitmap]:
    fonts = [*text_fonts(), *symbol_fonts(), fallback_font(text[0])]
    return [bitmap for font in fonts if (bitmap := font.draw_text(text))]


@lru_cache(maxsize=4096)
def templates_of(text: str) -> Features | None:
    """None if no font has these characters."""
    drawings = _drawings(unicodedata.normalize("NFC", text))
    return features(drawings) if drawings else None


@cache
def _alphabet() -> tuple[list[str], Features, NDArray[np.intp]]:
    """The candidates, all their templates, and where those of each begin."""
    known = {text: found for text in (*TEXT, *ORNAMENTS) if (found := templates_of(text))}
    shapes, heights = [found.shape for found in known.values()], [found.height for found in known.values()]
    return list(known), Features(np.vstack(shapes), np.vstack(heights)), np.cumsum([0, *map(len, shapes[:-1])])


def rank(glyph: Features) -> dict[str, float]:
    """Each candidate's best likeness to a glyph, the greatest first."""
    texts, templates, starts = _alphabet()
    cosine, penalty = likeness(glyph, templates)
    scores = np.maximum.reduceat(cosine - penalty, starts)
    order = (-scores).argsort(kind="stable")
    return dict(zip(map(texts.__getitem__, order.tolist()), scores[order].tolist(), strict=True))
