"""Pictures of single glyphs, from a PDF's fonts and from those that MuPDF carries."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pymupdf import mupdf

EM = 48  # pixels
LARGEST = 4 * EM  # a glyph is cut off this far from its origin
SERIF, SANS_SERIF = 0, 4  # in text_fonts
STYLES = ((0, 0), (1, 0), (0, 1), (1, 1))  # bold, italic
SYMBOL_FONTS = ("Symbol", "ZapfDingbats")


class Bitmap(NamedTuple):
    """Ink from 0 to 255, cut to its edges, at EM pixels to the em. Places count right and down from the origin."""

    ink: NDArray[np.uint8]
    left: int
    top: int


@dataclass(frozen=True, eq=False)
class Font:
    """A font as a page uses it."""

    font: mupdf.FzFont
    mirrored: bool = False  # by the text matrix, as many Type 3 fonts need
    scale: float = 1.0

    @property
    def is_substitute(self) -> bool:
        """Whether the PDF lacks the font, so that another viewer may draw other glyphs."""
        return bool(self.font.m_internal.flags.ft_substitute)

    @property
    def is_type3(self) -> bool:
        return self.font.m_internal.t3procs is not None

    def is_standard(self) -> bool:
        """Whether this is one of the text fonts that MuPDF carries, whose own character map is known to be true."""
        return not self.is_type3 and _program(self.font) in _standard_programs()

    def glyph_of(self, character: str) -> int:
        """0 if the font has none."""
        return int(mupdf.fz_encode_character(self.font, ord(character)))

    def height(self, glyph: int) -> float:
        """In ems, as the font states them."""
        box = mupdf.fz_bound_glyph(self.font, glyph, mupdf.FzMatrix())
        return float(max(box.y1 - box.y0, 0))

    def draw(self, glyph: int) -> Bitmap | None:
        """None for a glyph that leaves no ink."""
        size = EM * self.scale
        matrix = mupdf.FzMatrix(size, 0, 0, size if self.mirrored else -size, 0, 0)
        limits = mupdf.FzIrect(-LARGEST, -LARGEST, LARGEST, LARGEST)
        pixmap = mupdf.fz_render_glyph_pixmap(self.font, glyph, matrix, limits, 8)
        if not pixmap.m_internal or not pixmap.w() * pixmap.h():
            return None
        samples = np.frombuffer(pixmap.fz_pixmap_samples_memoryview(), np.uint8)
        return trimmed(samples.reshape(pixmap.h(), pixmap.w(), -1)[:, :, -1], pixmap.x(), pixmap.y())

    def draw_text(self, text: str) -> Bitmap | None:
        """None if the font lacks a character."""
        glyphs = [self.glyph_of(character) for character in text]
        parts, pen = [], 0.0
        for glyph in glyphs if all(glyphs) else ():
            if bitmap := self.draw(glyph):
                parts.append(bitmap._replace(left=bitmap.left + round(pen)))
            pen += EM * mupdf.fz_advance_glyph(self.font, glyph, 0)
        return overlaid(parts) if parts else None


def trimmed(ink: NDArray[np.uint8], left: int, top: int) -> Bitmap | None:
    """Ink without its blank margins, or None if it is all blank."""
    seen = ink > 32
    rows, columns = seen.any(axis=1).nonzero()[0], seen.any(axis=0).nonzero()[0]
    if not len(rows):
        return None
    inner = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy()
    return Bitmap(inner, left + int(columns[0]), top + int(rows[0]))


def overlaid(parts: list[Bitmap]) -> Bitmap:
    """Bitmaps with one origin, as one."""
    if len(parts) == 1:
        return parts[0]
    left, top = min(part.left for part in parts), min(part.top for part in parts)
    right = max(part.left + part.ink.shape[1] for part in parts)
    bottom = max(part.top + part.ink.shape[0] for part in parts)
    whole = np.zeros((bottom - top, right - left), np.uint8)
    for ink, x, y in parts:
        area = whole[y - top : y - top + ink.shape[0], x - left : x - left + ink.shape[1]]
        np.maximum(area, ink, out=area)
    return Bitmap(whole, left, top)


@cache
def text_fonts() -> list[Font]:
    """Serif, sans-serif and typewriter faces in four styles."""
    names = {
        "Times": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
        "Helvetica": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
        "Courier": ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
    }
    fonts = [mupdf.fz_new_base14_font(name) for family in names.values() for name in family]
    fonts += [mupdf.fz_new_builtin_font("Charis SIL", bold, italic) for bold, italic in STYLES]
    return list(map(Font, fonts))


@cache
def symbol_fonts() -> list[Font]:
    return [Font(mupdf.fz_new_base14_font(name)) for name in SYMBOL_FONTS]


def fallback_font(character: str) -> Font:
    """The Noto or Droid font that MuPDF has for a character's script."""
    _, font = mupdf.fz_encode_character_with_fallback(symbol_fonts()[1].font, ord(character), 0, 0)
    return Font(font)


@cache
def _standard_programs() -> list[bytes]:
    return [_program(face.font) for face in text_fonts()]


def _program(font: mupdf.FzFont) -> bytes:
    return bytes(mupdf.FzBuffer(mupdf.ll_fz_keep_buffer(font.m_internal.buffer)).fz_buffer_extract_copy())
