"""Words and PDF pages built for the layout tests."""

import textwrap

import numpy as np
import pymupdf

from pdfassay.engines.mupdf.pages import read_page
from pdfassay.layout.arrange import lay_out
from pdfassay.page.model import Words

LEFT = (
    "The survey party reached the upper valley in the first week of June and found the river still too high to ford "
    "with loaded animals, so a camp was made on the terrace below the falls. From there the eastern ridge was mapped "
    "on foot, and samples were taken wherever the cover of till had been stripped by the spring floods. Most of the "
    "outcrop proved to be a coarse grey granite, cut by narrow dykes."
)
RIGHT = (
    "Work on the western side began a month later, when the water had fallen and supplies could be brought across "
    "without loss. The slopes there are gentler and almost wholly wooded, and pits had to be dug along each traverse "
    "before any rock was seen. Quartz veins were met in three of them, and one carried enough pyrite to justify "
    "a trench, which the party opened before the first snow."
)
TABLE = [
    ["Hole", "From", "To", "Grade"],
    ["DDH-01", "12.5", "14.0", "3.21"],
    ["DDH-02", "101.0", "108.5", "0.87"],
    ["DDH-03", "7.0", "9.5", "12.40"],
]
LETTER, SPACE, HEIGHT, LEADING = 5, 3, 11, 12


def column(text, x, y, width=36):
    """Lines as (x, y, text)."""
    return [(x, y + LEADING * number, line) for number, line in enumerate(textwrap.wrap(text, width))]


def table(rows, x, y, step=55):
    return [(x + step * i, y + LEADING * j, cell) for j, row in enumerate(rows) for i, cell in enumerate(row) if cell]


def across(lines):
    """In the order of an engine that reads straight across the page."""
    return sorted(lines, key=lambda line: (line[1], line[0]))


def words_of(lines):
    text, boxes, numbers = [], [], []
    for number, (x, y, line) in enumerate(lines):
        for word in line.split():
            text.append(word)
            boxes.append((x, y, x + LETTER * len(word), y + HEIGHT))
            numbers.append(number)
            x += LETTER * len(word) + SPACE
    return Words(text, np.array(boxes, np.float32).reshape(-1, 4), np.array(numbers, np.int32))


def text_of(lines):
    return lay_out(words_of(lines), "ocr").text


def flat(text):
    return " ".join(text.split())


def cells(text):
    return [[cell.strip() for cell in line.split("  ") if cell.strip()] for line in text.split("\n") if line]


def blank_page():
    return pymupdf.Document().new_page()


def drawn(content):
    """A page with this content stream, in which /helv is Helvetica."""
    page = blank_page()
    page.insert_text((0, 0), "x")
    page.parent.update_stream(page.get_contents()[0], content.encode("latin-1"))
    return page


def layer_of(page):
    return read_page(pymupdf.Document(stream=page.parent.tobytes()), page.number + 1)


def served(page):
    return lay_out(layer_of(page).words, "text_layer").text
