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


def page(text, *, furniture=(), roles=None, damage=(), quarantined=False, printed=None, figure=False):
    score = Score("BAD" if quarantined else "GOOD", quarantined, len(text.split()), language="en")
    reading = with_roles(from_plain_text(text, "supplied"), dict.fromkeys(furniture, Role.FURNITURE) | (roles or {}))
    return ServedPage("", 0, reading, None, score, list(damage), printed, figure)


def document(*pages, name="report"):
    """Each page is its text, or made by `page`."""
    served = [page(item) if isinstance(item, str) else item for item in pages]
    for number, item in enumerate(served, 1):
        item.document, item.page = name, number
    return served


def verdict(quote, *pages, cited=1, handle=None, **settings):
    citation = cited if isinstance(cited, Citation) else Citation(cited)
    chosen = AnchorSettings(**settings)
    search = DocumentSearch(document(*pages), chosen.ellipsis_skip)
    return judge(Anchor("a", "anchors.csv", "report", citation, quote, handle), "report", search, chosen)


def check(quote, *pages, **options):
    return verdict(quote, *pages, **options).check
