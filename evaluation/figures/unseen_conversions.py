"""False alarms and planted faults on conversions of corpora that were labelled for other figures.

The documents fall into two halves. Work on the audit should look at the first, since the figure is of the second.
"""

from pathlib import Path

from evaluation.bench import Bench, Record
from evaluation.figures.audit import write_conversion
from evaluation.figures.planted_faults import planted_rows
from evaluation.markdown import Table
from evaluation.planting.clean_conversions import Clean, converted_pages, transcripts, true_tables

HELD_OUT = 1


def measure(bench: Bench) -> Table:
    corpus = bench.scratch("clean_conversions")
    typeset, scanned = [*converted_pages(bench), *true_tables(bench)], list(transcripts(bench))
    labels = write_corpus(corpus, half(typeset, HELD_OUT) + half(scanned, HELD_OUT))
    return planted_rows(bench, corpus, labels, "unseen_conversions", faulty_copies=1)


def half(conversions: list[Clean], which: int) -> list[Clean]:
    """Every other document. Single pages are named after theirs, up to an underscore, and stay together."""
    documents = sorted({one.name.partition("_")[0] for one in conversions})[which::2]
    return [one for one in conversions if one.name.partition("_")[0] in documents]


def write_corpus(folder: Path, conversions: list[Clean]) -> list[Record]:
    """Returns a label for each clean page."""
    (folder / "pdfs").mkdir(parents=True, exist_ok=True)
    labels = []
    for one in conversions:
        document = f"{one.name} {one.source}"
        (folder / "pdfs" / f"{document}.pdf").write_bytes(one.pdf)
        write_conversion(folder / "markdown" / "clean" / f"{document}.md", one.pages)
        label = {"converter": "clean", "document": document, "source": one.source}
        labels += [label | {"page": page} for page in one.pages]
    return labels
