"""A document as page-marked Markdown."""

from collections.abc import Sequence

from pdfassay.export.markdown.passages import Passage, join_passages
from pdfassay.page.served import ServedPage
from pdfassay.page.unchecked import unchecked_on


def page_markdown(page: ServedPage, passages: Sequence[Passage]) -> str:
    """A quarantined page has a notice in place of its text. What could not be checked stands in a comment."""
    if page.score.quarantined:
        causes = " ".join(reason.explanation for reason in page.score.reasons)
        return f"> **This page is quarantined, and its text is left out.** {causes}".rstrip()
    text = join_passages([(passage.role, passage.markdown) for passage in passages])
    return f"<!-- Unchecked: {', '.join(kinds)} -->\n\n{text}" if text and (kinds := unchecked_on(page)) else text


def join_markdown(pages: Sequence[str]) -> str:
    """The Markdown of all pages, each after its mark."""
    return "\n".join(
        f"<!-- Page {number} -->\n" + (f"\n{text}\n" if text else "") for number, text in enumerate(pages, 1)
    )
