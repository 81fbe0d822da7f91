"""Served pages made from plain text, and the verdict on a quote in them."""

from pdfassay.anchors.search import DocumentSearch
from pdfassay.anchors.settings import AnchorSettings
from pdfassay.anchors.verdicts import judge
from pdfassay.inputs.anchors import Anchor
from pdfassay.inputs.locators import Citation
from pdfassay.page.blocks import with_roles
from pdfassay.page.model import Role
from pdfassay.page.plain import from_plain_text
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.page.tables import Cell, Table


def page(text, *, furniture=(), roles=None, damage=(), quarantined=False, printed=None, figure=False, tables=()):
    score = Score("BAD" if quarantined else "GOOD", quarantined, len(text.split()), language="en")
    reading = with_roles(from_plain_text(text, "supplied"), dict.fromkeys(furniture, Role.FURNITURE) | (roles or {}))
    return ServedPage("", 0, reading, None, score, list(damage), printed, figure, list(tables))


def table_page(*rows, heading_rows=1, continues=False, **options):
    """A page that is one table. A cell may have two lines, and one of `<` widens the cell before it."""
    text, cells = "", {}
    for number, row in enumerate(rows):
        for line in range(1 + any("\n" in cell for cell in row)):
            for column, cell in enumerate(row):
                words = "" if cell == "<" else [*cell.split("\n"), ""][line]
                if words:
                    width, whole = 1 + (row[column + 1 : column + 2] == ("<",)), cell.replace("\n", " ")
                    made = Cell(number, column, 1, width, number < heading_rows, whole, [])
                    cells.setdefault((number, column), made).spans.append((len(text), len(text) + len(words)))
                text += words.ljust(24)
            text = text.rstrip(" ") + "\n"
    table = Table.of(cells.values(), 1, text.count("\n"))
    table.continues = continues
    return page(text.rstrip(), tables=[table], **options)


def document(*pages, name="report"):
    """Each page is its text, or made by `page`."""
    served = [page(item) if isinstance(item, str) else item for item in pages]
    for number, item in enumerate(served, 1):
        item.document, item.page = name, number
    return served


def verdict(quote, *pages, cited=1, handle=None, row=None, column=None, **settings):
    citation = cited if isinstance(cited, Citation) else Citation(cited)
    chosen = AnchorSettings(**settings)
    search = DocumentSearch(document(*pages), chosen.ellipsis_skip)
    return judge(Anchor("a", "anchors.csv", "report", citation, quote, handle, row=row, column=column), search, chosen)


def check(quote, *pages, **options):
    return verdict(quote, *pages, **options).check
