"""How well quality=high tells a reworded sentence from an invented one in its place.

Each sentence of paraphrases.tsv has a paraphrase, and an invention on the same subject with the same numbers. They
were written and labelled by a model.
"""

import csv
from pathlib import Path

import pymupdf

from evaluation.bench import Bench, NotMeasured, group_by, write_file
from evaluation.markdown import Table, rate
from evaluation.published import read_table

SENTENCES = Path(__file__).with_suffix(".tsv")
PAGE = "The survey was made for the harbour board.\n\n{}\n\nIts report is kept in the county archive."


def measure(bench: Bench) -> Table:
    folder = bench.scratch("paraphrases")
    data = folder / "data"
    for index, row in enumerate(csv.DictReader(SENTENCES.read_text("utf-8").splitlines(), delimiter="\t")):
        typeset(PAGE.format(row["printed"]), data / "pdfs" / f"{index}.pdf")
        for kind in ("paraphrase", "invention"):
            write_file(data / "markdown" / kind / f"{index}.md", PAGE.format(row[kind]))
    audited = read_table(bench.run(data, folder / "results", "quality=high"), "audit_pages")
    if all(page["cosine"] is None for page in audited):
        raise NotMeasured("the embedding model was not used")
    settings = dict(setting.split("=", 1) for setting in bench.settings)
    return [
        {"Embedding model": f"`{settings.get('embedding_model', 'default')}`", "Sentence": kind}
        | {status: rate(page["status"] == status for page in pages) for status in ("Pass", "Review", "Fail")}
        for kind, pages in group_by(audited, "converter").items()
    ]


def typeset(text: str, path: Path) -> None:
    """A TextWriter finds a font for every script, and makes no ligatures, so the layer has exactly this text."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        writer = pymupdf.TextWriter(page.rect)
        for number, line in enumerate(text.split("\n")):
            writer.append((50, 200 + 14 * number), line, fontsize=10)
        writer.write_text(page)
        pdf.save(path)
