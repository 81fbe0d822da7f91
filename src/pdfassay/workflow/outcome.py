"""The summary that ends every run, also one with nothing to do."""

import json

from pdfassay.export.records import Summary
from pdfassay.runtime.results import Results
from pdfassay.text.terminal import plain


def read_summary(results: Results) -> Summary:
    return Summary(**json.loads(results.summary.read_bytes()))


def summary_text(summary: Summary, results: Results) -> str:
    lines = ["", *summary.totals]
    for heading, entries in (("To look at:", summary.notes), ("Failed:", summary.failures)):
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    lines += ["", f"Report: {results.root / 'report' / 'index.html'}", f"Tables: {results.root / 'tables'}"]
    return "\n".join(map(plain, lines))
