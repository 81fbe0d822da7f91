"""What the audit of a page could not check."""

import re
from collections import Counter

from pdfassay.audit.comparing.comparison import Comparison
from pdfassay.audit.judging.allowed import is_description
from pdfassay.audit.judging.findings import Fault
from pdfassay.audit.reasons import AuditReason, NotChecked
from pdfassay.page.model import Role
from pdfassay.text.keyed import SEGMENT
from pdfassay.text.negations import NEGATION_LANGUAGES

# Words from which an image's alternative text or a comment describes something, and is no file name or placeholder.
_DESCRIBING = 5
# Signs that may carry meaning, unless they open a line as its bullet.
_SIGN = re.compile(r"^\W{0,8}[*+→] |([*†‡&=≠≈+×÷←↑→↓])", re.M)


def not_checked(page: Comparison, faults: list[Fault]) -> list[NotChecked]:
    reference = page.reference
    is_supplied = reference.reading.source == "supplied"
    knows_negations = reference.language is None or reference.language in NEGATION_LANGUAGES
    found = {
        NotChecked.SCAN: reference.is_ocr and not is_supplied,
        NotChecked.UNREAD_PRINT: reference.has_unread_print,
        NotChecked.UNCLEAR_PRINT: any(fault.reason == AuditReason.NOT_COMPARED for fault in faults),
        NotChecked.SUPPLIED_TEXT: is_supplied,
        NotChecked.TABLE_AS_LINES: _has_table_as_lines(page),
        NotChecked.FORMULA: _has_formula(page),
        NotChecked.SIGNS: _signs(page.source.text) != _signs(page.markdown.text),
        NotChecked.PICTURE_DESCRIPTION: _has_description(page),
        NotChecked.NO_NEGATION_LIST: not knows_negations and page.source.key != page.markdown.key,
    }
    return [kind for kind, holds in found.items() if holds]


def _has_table_as_lines(page: Comparison) -> bool:
    """Whether most of a printed table is in the conversion, and outside its tables."""
    for block in (block for block in page.reference.reading.blocks if block.role == Role.TABLE):
        start, end = page.reference.range_of_lines(block.first_line, block.last_line)
        matched = page.tiling.source_free.count(0, start, end)
        if 2 * (matched - page.in_tables.count(1, start, end)) > end - start:
            return True
    return False


def _has_formula(page: Comparison) -> bool:
    """A lone letter or number between dollars has no structure."""
    is_written = any(len(page.markdown.pieces(*formula)) > 1 for formula in page.converted.formulas)
    return is_written or bool(page.plain_formulas or page.reference.reading.lines_of(Role.FORMULA))


def _signs(text: str) -> Counter[str]:
    return Counter(filter(None, _SIGN.findall(text.replace("∗", "*"))))


def _has_description(page: Comparison) -> bool:
    added = (line for gap in page.tiling.markdown_gaps() for line in page.markdown.pieces(*gap, SEGMENT))
    is_set_aside = any(len(aside.split()) >= _DESCRIBING for aside in page.converted.asides.splitlines())
    return any(is_description(page, line) for line in added) or (is_set_aside and page.reference.may_have_pictures)
