"""A document as page-marked Markdown."""

from collections.abc import Sequence

from pdfassay.export.markdown.passages import Passage, join_passages
from pdfassay.page.served import ServedPage


def page_markdown(page: ServedPage, passages: Sequence[Passage]) -> str:
    """A quarantined page has a notice in place of its text."""
    if page.score.quarantined:
        causes = " ".join(reason.explanation for reason in page.score.reasons)
        return f"> **This page is quarantined, and its text is left out.** {causes}".rstrip()
    return join_passages([(passage.role, passage.markdown) for passage in passages])


def join_markdown(pages: Sequence[str]) -> str:
    """The Markdown of all pages, each after its mark."""
    return "\n".join(
        f"<!-- Page {number} -->\n" + (f"\n{text}\n" if text else "") for number, text in enumerate(pages, 1)
    )
