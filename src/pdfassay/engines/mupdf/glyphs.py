"""Every glyph and shape of a MuPDF text page, as arrays.

PyMuPDF's `rawdict` costs three times the parsing of the page, and its word list has no colours, sizes or baselines.
So the records that MuPDF declares in structured-text.h are copied straight into numpy. Their layout is checked once
against the bindings, and on a build where it differs the same arrays are filled through the bindings, slowly.
"""

import ctypes
import sys
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pymupdf
from numpy.typing import NDArray
from pymupdf import mupdf

Records = NDArray[Any]

# The leading fields of fz_stext_char, fz_stext_line and fz_stext_block. A quad's corners are ul, ur, ll and lr.
GLYPH = np.dtype(
    [
        ("code", "u4"),
        ("bidi", "u2"),
        ("flags", "u2"),
        ("argb", "u4"),
        ("origin", "f4", 2),
        ("quad", "f4", (4, 2)),
        ("size", "f4"),
    ]
)
LINE = np.dtype([("vertical", "u1"), ("direction", "f4", 2)], align=True)
BLOCK = np.dtype([("kind", "i4"), ("id", "i4"), ("box", "f4", 4), ("flags", "u4"), ("argb", "u4")])
# Pointers, counted in 8-byte words: the next block in fz_stext_block, and the fields of fz_stext_position.
NEXT_BLOCK = 8
POSITION_WORDS, POSITION_BLOCK, POSITION_LINE, POSITION_GLYPH = 5, 2, 3, 4
ADDRESS_SPACE = 1 << 56
# The bindings do not show a shape's flags and colour. A white panel is the guess under which no hidden text is missed.
UNKNOWN_SHAPE = (mupdf.FZ_STEXT_VECTOR_IS_RECTANGLE, 0xFFFFFFFF)
PAINTED = mupdf.FZ_STEXT_FILLED | mupdf.FZ_STEXT_STROKED  # a glyph's flags
FLATTEN = mupdf.FZ_TEXT_FLATTEN_KEEP_LINES | mupdf.FZ_TEXT_FLATTEN_KEEP_HYPHENS


@dataclass(slots=True)
class Marks:
    """What a page paints, in the order it is painted."""

    glyphs: Records  # GLYPH, spaces included
    line_starts: NDArray[np.intp]  # the first glyph of each of MuPDF's lines
    lines: Records  # LINE
    line_blocks: NDArray[np.intp]  # each line's place in blocks
    blocks: Records  # BLOCK: text, images and vector shapes. Only shapes have flags and a colour.


def read_marks(text_page: mupdf.FzStextPage) -> Marks:
    return copy_marks(text_page) if layout_is_known() else walk_marks(text_page)


def copy_marks(text_page: mupdf.FzStextPage) -> Marks:
    """Copy the records from the addresses that MuPDF gives for them. Addresses are divided by 8 throughout."""
    pointers = _memory()
    chain = []
    block = _address(text_page.m_internal.first_block) >> 3
    while block:
        chain.append(block)
        block = pointers[block + NEXT_BLOCK - 1] >> 3
    blocks = np.array(chain, np.intp)

    # Flattening yields one position for each character of its text. Those of added line ends point at no glyph.
    buffer, table = mupdf.ll_fz_new_buffer_from_flattened_stext_page(text_page.m_internal, FLATTEN)
    utf8 = np.frombuffer(mupdf.fz_buffer_extract(mupdf.FzBuffer(buffer)), np.int8)
    count = np.count_nonzero(utf8 >= -0x40)  # bytes that do not continue a character
    start = (_address(table) >> 3) - 1
    positions = np.frombuffer(pointers[start : start + count * POSITION_WORDS], np.intp).reshape(-1, POSITION_WORDS)
    real = positions[:, POSITION_GLYPH].nonzero()[0]
    glyphs = _copy(positions[:, POSITION_GLYPH][real] >> 3, GLYPH)
    lines = positions[:, POSITION_LINE][real]
    starts = np.concatenate((lines[:1] != 0, lines[1:] != lines[:-1])).nonzero()[0]
    owners = positions[:, POSITION_BLOCK][real[starts]] >> 3
    mupdf.ll_fz_free(table)

    by_address = blocks.argsort()
    line_blocks = by_address[blocks[by_address].searchsorted(owners)]
    return Marks(glyphs, starts, _copy(lines[starts] >> 3, LINE), line_blocks, _copy(blocks, BLOCK))


def walk_marks(text_page: mupdf.FzStextPage) -> Marks:
    """The same through the bindings."""
    glyphs: list[tuple[object, ...]] = []
    starts, lines, line_blocks, blocks = [], [], [], []
    for number, block in enumerate(text_page):
        kind, box = block.m_internal.type, block.m_internal.bbox
        blocks.append((kind, 0, (box.x0, box.y0, box.x1, box.y1), *UNKNOWN_SHAPE))
        for line in block if kind == mupdf.FZ_STEXT_BLOCK_TEXT else ():
            starts.append(len(glyphs))
            lines.append((line.m_internal.wmode, (line.m_internal.dir.x, line.m_internal.dir.y)))
            line_blocks.append(number)
            for wrapper in line:
                glyph, quad = wrapper.m_internal, wrapper.m_internal.quad
                origin, *corners = ((p.x, p.y) for p in (glyph.origin, quad.ul, quad.ur, quad.ll, quad.lr))
                glyphs.append((glyph.c, glyph.bidi, glyph.flags, glyph.argb, origin, corners, glyph.size))
    return Marks(
        np.array(glyphs, GLYPH),
        np.array(starts, np.intp),
        np.array(lines, LINE),
        np.array(line_blocks, np.intp),
        np.array(blocks, BLOCK),
    )


@cache
def layout_is_known() -> bool:
    """Whether this build lays its records out as declared above. Pointers are checked before any is followed."""
    if sys.maxsize < ADDRESS_SPACE:
        return False
    block, position = mupdf.fz_stext_block(), mupdf.fz_stext_position()
    line, glyph = mupdf.fz_stext_line(), mupdf.fz_stext_char()
    block.next, position.block, position.line, position.ch = block, block, line, glyph
    fields = [name for name, member in vars(type(position)).items() if isinstance(member, property)]
    slots = [(block, NEXT_BLOCK, block), (position, POSITION_BLOCK, block)]
    slots += [(position, POSITION_LINE, line), (position, POSITION_GLYPH, glyph)]
    if len(set(fields) - {"thisown"}) != POSITION_WORDS or any(
        _memory()[(_address(record) >> 3) + slot - 1] != _address(target) for record, slot, target in slots
    ):
        return False
    with pymupdf.Document() as pdf:
        page = pdf.new_page()
        page.draw_rect((10, 20, 30, 40), fill=(0, 0, 1))
        page.insert_text((50, 60), "é a", color=(1, 0, 0), rotate=90)
        text_page = mupdf.FzStextPage(page.this, mupdf.FzStextOptions(mupdf.FZ_STEXT_COLLECT_VECTORS))
        copied, walked = copy_marks(text_page), walk_marks(text_page)
    return (
        np.array_equal(copied.glyphs, walked.glyphs)
        and np.array_equal(copied.lines, walked.lines)
        and np.array_equal(copied.blocks[["kind", "box"]], walked.blocks[["kind", "box"]])
        and copied.blocks["argb"][0] == 0xFF0000FF
    )


def _address(record: Any) -> int:
    return int(record.this) if record else 0


@cache
def _memory() -> memoryview:
    """The process's memory as 8-byte words, read-only. A view cannot start at 0, so word i is at 8 * (i + 1)."""
    return memoryview((ctypes.c_char * ADDRESS_SPACE).from_address(8)).cast("B").cast("q").toreadonly()


@cache
def _everywhere(size: int) -> Records:
    """A record of this size at every address. Plain bytes are copied many times faster than fields."""
    return np.ndarray((ADDRESS_SPACE // 16,), f"V{size}", _memory(), 0, (8,))


def _copy(addresses: NDArray[np.intp], record: np.dtype[Any]) -> Records:
    # Indexing touches only the records asked for.
    return np.frombuffer(_everywhere(record.itemsize)[addresses - 1], record)
