"""Auditing a whole conversion."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pdfassay.audit.judging.meaning import Embed
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import Verdict
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.audit.verdicts import audit_page
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.inputs.conversions.marks import Section
from pdfassay.inputs.conversions.paging import align_pages, plain_sections
from pdfassay.page.model import Reading
from pdfassay.text.keyed import KeyedText
from pdfassay.text.shingles import ShingleIndex

# Two reports of one publisher share this much of their text by chance.
_LEAST_SHARED = 0.03
# Jaccard index of the words from which two texts are the same in another order.
_SAME_WORDS = 0.7
_WORD = re.compile(r"\w+")
# Share of the pages. A conversion might be of the unread ones alone.
_MOST_UNREAD = 0.2


def audit_document(
    sections: list[Section],
    references: Sequence[Reference],
    settings: AuditSettings,
    embed: Embed | None = None,
    shingles: ShingleIndex | None = None,
) -> Iterator[Verdict]:
    """A verdict for every page of the PDF, and for any further page that the conversion has text on.

    `shingles` saves indexing the references again for each conversion. Raises InputError past a limit.
    """
    shingles = shingles or ShingleIndex([reference.keyed for reference in references])
    unread = {
        number for number, reference in enumerate(references, 1) if reference.state in ("missing", "weak", "unsure")
    }
    plain = plain_sections(sections, len(references), settings)
    if reason := _fault_of_whole([page for _, page in plain], references, shingles, unread):
        yield from (Verdict(number, "Fail", reason, harm=1) for number in range(1, len(references) + 1))
        return
    for page in align_pages(plain, shingles, unread):
        if page.number <= len(references):
            yield audit_page(page, references[page.number - 1], settings, embed)
            continue
        verdict = audit_page(page, Reference(Reading("", "text_layer"), "blank"), settings, embed)
        for finding in verdict.findings:
            finding.reason = verdict.reason = AuditReason.NO_SUCH_PAGE
        if verdict.findings:
            yield verdict


def _fault_of_whole(
    parts: list[ConvertedPage], references: Sequence[Reference], shingles: ShingleIndex, unread: set[int]
) -> AuditReason | None:
    """Whether the conversion is empty or of another document. That takes linear time, and no alignment."""
    if not any(part.keyed.key for part in parts):
        # A PDF of pictures alone is converted well enough by describing them.
        has_print = any(reference.state != "blank" for reference in references)
        return AuditReason.EMPTY_CONVERSION if has_print and not any(part.asides.strip() for part in parts) else None
    if len(unread) > _MOST_UNREAD * len(references):
        return None
    share = shingles.share_in([part.keyed.key for part in parts])
    if share is None or share >= _LEAST_SHARED:
        return None
    # A table that is read down its columns shares no passage with its page, but all its words.
    ours, theirs = _words(part.keyed for part in parts), _words(reference.keyed for reference in references)
    return AuditReason.WRONG_DOCUMENT if (ours & theirs).total() < _SAME_WORDS * (ours | theirs).total() else None


def _words(texts: Iterable[KeyedText]) -> Counter[str]:
    return Counter(word for keyed in texts for word in _WORD.findall(keyed.text.lower()))
