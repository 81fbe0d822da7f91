"""Pages and conversions for the audit's tests."""

import re
from dataclasses import replace

import numpy as np

from pdfassay.audit.document import audit_document
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.audit.verdicts import audit_page
from pdfassay.inputs.conversions.files import read_sections
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.paging import align_pages, plain_sections
from pdfassay.layout.settings import StructureSettings
from pdfassay.layout.structure import describe
from pdfassay.page.blocks import with_roles
from pdfassay.page.model import Role, Surface
from pdfassay.page.plain import from_plain_text
from pdfassay.text.shingles import ShingleIndex

PROSE = """The ferry was taken out of service in March, after divers found that
the hull had thinned to 4.5 mm below the water line. Repairs were carried
out at the north yard and took 12 weeks. The harbour board paid the whole
cost, which came to 1,250 pounds more than the insurers had allowed.

Passengers were taken round by road in the meantime. The water stood at
-3 degrees for much of the winter, and the old slipway is safe only at
high tide. Seven of the crew stayed on, while five found other work."""
TABLE = """Landing        Crossings  Passengers  Delay
North quay     412        9,310       0.5
Mill steps     388        7,245       1.5
Chapel point   97         1,102       2.0
Salt marsh     54         640         3.5"""
PAGE = f"{PROSE}\n\n{TABLE}"


def as_markdown(text):
    """Paragraphs on one line, and cells between bars."""
    blocks = []
    for block in text.split("\n\n"):
        rows = [re.split(r" {2,}", line) for line in block.split("\n")]
        if len(rows[0]) > 1:
            rows.insert(1, ["---"] * len(rows[0]))
            blocks.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        else:
            blocks.append(block.replace("\n", " "))
    return "\n\n".join(blocks)


MARKDOWN = as_markdown(PAGE)


def reference(text=PAGE, source="text_layer", confidences=None, furniture=(), **fields):
    """Set in type 6 points wide on lines 12 points apart. `confidences` names the words that are not at 96."""
    words = list(re.finditer(r"\S+", text))
    boxes = []
    for word in words:
        left, top = (
            72 + 6 * (word.start() - text.rfind("\n", 0, word.start()) - 1),
            100 + 12 * text.count("\n", 0, word.start()),
        )
        boxes.append((left, top, left + 6 * len(word[0]), top + 10))
    spans = np.array([word.span() for word in words], np.int32).reshape(-1, 2)
    reading = replace(from_plain_text(text, source), spans=spans, boxes=np.array(boxes, np.float32).reshape(-1, 4))
    if source == "ocr":
        sureness = [(confidences or {}).get(word[0], 96) for word in words]
        reading = replace(reading, confidences=np.array(sureness, np.float32))
    fields = {"language": "en", "surface": Surface(612, 792, scanned=source == "ocr")} | fields
    (structure,) = describe([reading], [fields["surface"]], StructureSettings())
    return Reference(with_roles(structure.reading, dict.fromkeys(furniture, Role.FURNITURE)), **fields)


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def compare_page(markdown, page, settings=None):
    """One page's Markdown against one reference, whatever the two have in common."""
    settings = settings or AuditSettings()
    plain = plain_sections([Section(markdown)], 1, settings)
    return audit_page(next(align_pages(plain, ShingleIndex([page.keyed]), ())), page, settings, None)


def found(markdown, page=None, **settings):
    """The status, and each finding as its kind and both texts."""
    verdict = compare_page(markdown, page or reference(), AuditSettings(**settings))
    return verdict.status, [(one.kind, one.source_text, one.markdown_text) for one in verdict.findings]


def audit(markdown, pages, suffix=".md", embed=None):
    references = [reference(page) if isinstance(page, str) else page for page in pages]
    sections = read_sections(markdown, suffix, 64, len(pages))
    return list(audit_document(sections, references, AuditSettings(), embed))
