"""Template matching: how much a glyph looks like each character, in the fonts that MuPDF carries.

Glyphs are compared by the cosine of their gradient direction histograms, the usual features of classical OCR, less a
penalty for standing at another height.
"""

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
        height, width = (np.sqrt(np.divide(bitmap.ink.shape, max(bitmap.ink.shape))) * (SIDE - 2 * MARGIN)).astype(int)
        top, left = (SIDE - height) // 2, (SIDE - width) // 2
        resized = Image.fromarray(bitmap.ink).resize((width, height), Image.Resampling.BILINEAR)
        square[top : top + height, left : left + width] = np.asarray(resized)
    down, across = np.gradient(squares, axis=(1, 2))
    strength, turn = np.hypot(down, across), np.arctan2(down, across) * np.float32(DIRECTIONS / (2 * np.pi))
    centres = np.linspace(MARGIN + 1, SIDE - MARGIN - 2, ZONES, dtype=np.float32)[:, None]
    zones = np.exp(-0.5 * ((np.arange(SIDE, dtype=np.float32) - centres) / (0.55 * SIDE / ZONES)) ** 2)
    planes = []
    for direction in range(1 - DIRECTIONS // 2, 1 + DIRECTIONS // 2):
        apart = abs(turn - direction)
        planes.append(zones @ (strength * np.maximum(1 - np.minimum(apart, DIRECTIONS - apart), 0)) @ zones.T)
    shape = np.sqrt(np.stack(planes, axis=1).reshape(len(bitmaps), -1))
    shape /= np.linalg.norm(shape, axis=1, keepdims=True)
    return Features(shape, np.array([(top, top + len(ink)) for ink, _, top in bitmaps], np.float32) / EM)


def likeness(glyph: Features, templates: Features) -> tuple[Vectors, Vectors]:
    """One glyph against each template: the cosine, and the penalty for its height."""
    apart = np.maximum(abs(templates.height - glyph.height) - HEIGHT_SLACK, 0)
    return templates.shape @ glyph.shape[0], HEIGHT_WEIGHT * apart.sum(axis=1)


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
    return {texts[i]: float(scores[i]) for i in (-scores).argsort(kind="stable")}
