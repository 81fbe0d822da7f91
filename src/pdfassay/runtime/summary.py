"""The summary that ends every run, also one with nothing to do."""

import json
from dataclasses import dataclass

from pdfassay.runtime.results import Results
from pdfassay.text.terminal import plain


@dataclass(slots=True)
class Summary:
    totals: list[str]
    notes: list[str]  # worth a look, but no failure
    failures: list[str]  # each names a document, page count, anchor or audited page


def read_summary(results: Results) -> Summary:
    return Summary(**json.loads(results.summary.read_bytes()))


def summary_text(summary: Summary, results: Results) -> str:
    lines = ["", *summary.totals]
    for heading, entries in (("To look at:", summary.notes), ("Failed:", summary.failures)):
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    lines += ["", f"Report: {results.root / 'report' / 'index.html'}", f"Tables: {results.root / 'tables'}"]
    return "\n".join(map(plain, lines))
