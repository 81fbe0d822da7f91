"""Tables drawn on PDF pages, or typed, for the tests of cells."""

from layout.made_pages import blank_page, layer_of

from pdfassay.layout.arrange import lay_out
from pdfassay.layout.settings import StructureSettings
from pdfassay.layout.structure import describe
from pdfassay.page.plain import from_plain_text

SIZE, LEADING = 9, 12
ASSAYS = [
    ["Hole", "From", "To", "Grade"],
    ["DDH-01", "12.5", "14.0", "3.21"],
    ["DDH-02", "101.0", "108.5", "0.87"],
    ["DDH-03", "7.0", "9.5", "12.40"],
]
MORE = [["DDH-04", "3.0", "4.5", "1.10"], ["DDH-05", "8.0", "9.0", "2.20"], ["DDH-06", "1.5", "2.0", "0.35"]]
PROSE = "The holes were drilled in the first season, and all of their core was split and sent for assay."


class Drawing:
    """A page to draw on. Places are those of the top left corner of a line of text."""

    def __init__(self):
        self.page = blank_page()

    def text(self, x, y, text, leading=LEADING):
        for number, line in enumerate(text.split("\n")):
            self.page.insert_text((x, y + SIZE + number * leading), line, fontsize=SIZE)
        return self

    def rows(self, rows, xs=(72, 162, 252, 342), y=200, step=LEADING + 2):
        for number, row in enumerate(rows):
            for x, cell in zip(xs, row, strict=False):
                self.text(x, y + number * step, cell)
        return self

    def level(self, ys, left, right):
        for y in ys:
            self.page.draw_line((left, y), (right, y), width=0.5)
        return self

    def upright(self, xs, top, bottom):
        for x in xs:
            self.page.draw_line((x, top), (x, bottom), width=0.5)
        return self

    def lattice(self, rows, xs=(70, 160, 250, 340, 430), y=200, step=18):
        ys = [y + number * step for number in range(len(rows) + 1)]
        self.rows(rows, [x + 4 for x in xs], y + 3, step)
        return self.level(ys, xs[0], xs[-1]).upright(xs, ys[0], ys[-1])

    def structure(self):
        return structures(self)[0]

    def tables(self):
        return self.structure().tables


def structures(*drawings):
    layers = [layer_of(drawing.page) for drawing in drawings]
    readings = [lay_out(layer.words, "text_layer") for layer in layers]
    return describe(readings, [layer.surface for layer in layers], StructureSettings())


def typed(*pages):
    return describe([from_plain_text(text, "supplied") for text in pages], [None] * len(pages), StructureSettings())


def grid(table):
    """A cell that spans stands at all its places."""
    return [[cell.text if cell else "" for cell in row] for row in table.grid]


def only(tables):
    (table,) = tables
    return table
