"""The summary that ends every run, also one with nothing to do."""

import json
from dataclasses import dataclass

from pdfassay.runtime.results import Results
from pdfassay.text.terminal import plain

NAMED_COPIES = 5


@dataclass(slots=True)
class Summary:
    totals: list[str]
    notes: list[str]  # worth a look, but no failure
    failures: list[str]  # each names a document, page count, anchor or audited page


def read_summary(results: Results) -> Summary:
    summary = Summary(**json.loads(results.summary.read_bytes()))
    # Files are written after the summary too, so these are looked up now.
    if copies := sorted(results.name_of(path) for path in results.edited.rglob("*") if path.is_file()):
        named = ", ".join(copies[:NAMED_COPIES]) + (", and more" if len(copies) > NAMED_COPIES else "")
        summary.notes.append(
            f"Files that were edited by hand have been written anew. The edited versions are kept: {named}. "
            "To change a page's text, put a correction in the data folder. Remove edited/ to end this note."
        )
    return summary


def summary_text(summary: Summary, results: Results) -> str:
    lines = ["", *summary.totals]
    for heading, entries in (("To look at:", summary.notes), ("Failed:", summary.failures)):
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    lines += ["", f"Report: {results.root / 'report' / 'index.html'}", f"Tables: {results.root / 'tables'}"]
    return "\n".join(map(plain, lines))
