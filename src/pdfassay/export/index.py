"""Rule write_index: how the served text is organised and where it cannot be trusted, with nothing on its subject."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pdfassay.errors import InputError
from pdfassay.export.records import Traps
from pdfassay.inputs.sheets import read_text
from pdfassay.runtime.codec import from_table
from pdfassay.runtime.files import write_atomically
from pdfassay.runtime.job import Job
from pdfassay.text.markers import CONTROLS
from pdfassay.text.terminal import UNSAFE

Row = Mapping[str, Any]  # of the documents table

DOCUMENT_COLUMNS = ["document", "status", "error", "kind", "title", "producer", "language", "page_count_ok"]

# A document keeps to one readable line. The tables have the rest.
_LONGEST_CELL = 200

_INTRODUCTION = """\
# Index

This file is an aid to navigation and never counts as evidence. Neither do file names and titles.

Each document is the file `<document>.txt` in this folder. Each page opens with a marker line, `=== page N ===`.
Cite that number: the one printed on the page may differ. A search finds only what stands on one line, so search for
a few words, not for a sentence.
"""
_NO_HAZARDS = "None recorded. What you write in `hazards.md` in the data folder appears here."


def run(job: Job) -> None:
    documents = job.published("documents", DOCUMENT_COLUMNS).to_pylist()
    hazards = "\n\n".join(map(_hazards, job.input_files("hazards")))
    index = render_index(documents, from_table(Traps, job.published("traps")), hazards)
    write_atomically(job.results.root / "text" / "INDEX.md", index.encode(), job.results.scratch)


def render_index(documents: Sequence[Row], traps: Sequence[Traps], hazards: str) -> str:
    """`hazards` is the user's own Markdown, and is included as it is."""
    rows = {row["document"]: row for row in documents}
    served = [counts for counts in traps if counts.pages]
    by_name = sorted(rows.items())
    sections = [
        _INTRODUCTION,
        _totals(served, len(rows)),
        f"## Attribution hazards\n\n{hazards.strip() or _NO_HAZARDS}\n",
        _table(
            "Files that could not be read",
            "They have no text here.",
            ["Document", "Status", "Cause"],
            ([_code(name), row["status"], _code(row["error"])] for name, row in by_name if row["status"] != "ok"),
        ),
        _table(
            "Chunk files with faults",
            "Where a file does not parse, grep finds text that a JSON loader does not. Rest nothing on that text.",
            ["Document", "Position and cause"],
            ([_code(name), _code(row["error"])] for name, row in by_name if row["status"] == "ok" and row["error"]),
        ),
        _table(
            "Documents",
            "Title and producer are the file's own metadata. A printed page number plus the offset is its marker.",
            [
                "Document",
                "Pages",
                "Share of pages",
                "Words",
                "Share of words",
                "Offset",
                "Language",
                "Pages read from",
                "Title",
                "Producer",
            ],
            _structure(served, rows),
        ),
        _table(
            "Pages to avoid",
            "Rest nothing on a quarantined page. On the others, the `damage` table gives the lines. "
            "The `traps` table has any list that is cut short here.",
            [
                "Document",
                "Quarantined",
                "Merged columns",
                "Broken tables",
                "Broken chunks",
                "Damaged numerals",
                "Figures",
                "No text",
                "Page count",
            ],
            filter(lambda cells: any(cells[1:]), (_losses(counts, rows[counts.document]) for counts in served)),
        ),
        _table(
            "Traps for a search",
            "Each of these makes a search miss text that is there.",
            [
                "Document",
                "Words hyphenated at line ends",
                "Soft hyphens",
                "Ligatures",
                "Sentences that cross a page",
                "Pages with running heads",
            ],
            (
                [_code(counts.document), *map(_number, found)]
                for counts in served
                if any(found := _search_traps(counts))
            ),
        ),
    ]
    return "\n".join(filter(None, sections))


def _hazards(path: Path) -> str:
    """A file that cannot be read stops the stage: an index without its warnings would look complete."""
    if path.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise InputError(f"{path.name} cannot go into INDEX.md. Save it as hazards.md.")
    return CONTROLS.sub("\ufffd", read_text(path)).strip()


def _totals(served: Sequence[Traps], files: int) -> str:
    pages, words = _sums(served)
    return f"Documents with text: {len(served):,} of {files:,}. Pages: {pages:,}. Words: {words:,}.\n"


def _sums(served: Sequence[Traps]) -> tuple[int, int]:
    return sum(counts.pages or 0 for counts in served), sum(counts.words or 0 for counts in served)


def _structure(served: Sequence[Traps], rows: Mapping[str, Row]) -> Iterator[list[str]]:
    pages, words = _sums(served)
    for counts in served:
        row = rows[counts.document]
        yield [
            _code(counts.document),
            *(_number(counts.pages), _share(counts.pages, pages), _number(counts.words), _share(counts.words, words)),
            "" if counts.printed_page_offset is None else f"{counts.printed_page_offset:+}",
            *map(_code, (row["language"], counts.extraction, row["title"], row["producer"])),
        ]


def _losses(counts: Traps, row: Row) -> list[str]:
    lists = (counts.quarantined_pages, counts.merged_column_pages, counts.broken_table_pages, counts.broken_chunk_pages)
    numerals = f"{counts.damaged_numerals:,} on {counts.damaged_numeral_pages}" if counts.damaged_numerals else None
    cells = map(_cut, (*lists, numerals, counts.figure_pages, counts.empty_pages))
    return [_code(counts.document), *cells, "not confirmed" if row["page_count_ok"] is False else ""]


def _search_traps(counts: Traps) -> tuple[int | None, ...]:
    return (
        counts.hyphenated_words,
        counts.soft_hyphens,
        counts.ligatures,
        counts.crossing_sentences,
        counts.running_head_pages,
    )


def _table(title: str, note: str, headers: list[str], rows: Iterable[list[str]]) -> str:
    """Nothing, if there are no rows."""
    body = list(rows)
    lines = (f"| {' | '.join(cells)} |\n" for cells in (headers, ["---"] * len(headers), *body))
    return f"## {title}\n\n{note}\n\n{''.join(lines)}" if body else ""


def _code(text: str | None) -> str:
    """A code span, in which no character is markup and a name can still be found with grep."""
    if not text or not (text := UNSAFE.sub("\ufffd", text[: 2 * _LONGEST_CELL]).replace("|", "\\|")).strip():
        return ""
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (1 + max(map(len, re.findall("`+", text))))
    return f"{fence} {text} {fence}"


def _cut(pages: str | None) -> str:
    return f"{pages[:_LONGEST_CELL].rpartition(',')[0]}, …" if pages and len(pages) > _LONGEST_CELL else pages or ""


def _number(count: int | None) -> str:
    return "" if count is None else f"{count:,}"


def _share(part: int | None, whole: int) -> str:
    if not part:
        return "0%" if whole else ""
    return f"{part / whole:.2%}" if part / whole >= 0.0001 else "under 0.01%"
