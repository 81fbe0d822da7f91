"""Rule write_markdown: each document as Markdown, with its blocks and its chunks."""

from collections.abc import Iterator

from pdfassay.export.markdown.chunks import cut_into_chunks
from pdfassay.export.markdown.document import join_markdown, page_markdown
from pdfassay.export.markdown.passages import passages_by_page
from pdfassay.export.markdown.records import BlockRow, Chunk
from pdfassay.page.model import OVERLAYS, Role
from pdfassay.page.served import ServedPage
from pdfassay.page.trust import Trust
from pdfassay.runtime.job import Job
from pdfassay.runtime.results import markdown_file

# The published roles are fewer than ours.
ROLE_NAMES = {role: role.name.lower() for role in Role}
ROLE_NAMES |= dict.fromkeys(OVERLAYS, "furniture") | dict.fromkeys((Role.MARGINAL, Role.FORMULA), "paragraph")


def run(job: Job) -> None:
    with job.writer("blocks", BlockRow) as blocks, job.writer("chunks", Chunk) as chunks:
        for document, pages in job.by_document("mark_pages", "pages", ServedPage):
            passages = passages_by_page(pages)
            job.write_file(markdown_file(document), join_markdown(list(map(page_markdown, pages, passages))))
            blocks.add(*(row for page in pages for row in block_rows(page)))
            chunks.add(*cut_into_chunks(document, [one for own in passages for one in own], job.settings.chunk_size))


def block_rows(page: ServedPage) -> Iterator[BlockRow]:
    reading, trust = page.reading, Trust(page)
    for number, (first, last, role, level) in enumerate(reading.blocks, 1):
        span = reading.span_of_lines(first, last)
        left, top, right, bottom = reading.box_of_lines(first, last) or (None, None, None, None)
        place = first, last, left, top, right, bottom
        yield BlockRow(
            page.document, page.page, number, ROLE_NAMES[role], level or None, *place, not trust.reasons([span])
        )
