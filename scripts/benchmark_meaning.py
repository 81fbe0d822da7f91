"""How well an embedding model tells a reworded sentence from an invented one in its place.

    python scripts/benchmark_meaning.py [MODEL]

Each sentence of benchmark_meaning.tsv has a paraphrase, and an invention on the same subject with the same numbers.
They were written and labelled by a model.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

from pdfassay.audit.document import audit_document
from pdfassay.audit.placing.shingles import Landmarks
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.engines.embeddings import load_embedder
from pdfassay.inputs.conversions.marks import Section
from pdfassay.page.model import Reading

SENTENCES = Path(__file__).with_suffix(".tsv")
PAGE = "The survey was made for the harbour board.\n\n{}\n\nIts report is kept in the county archive."


def status_of(printed: str, converted: str, settings: AuditSettings) -> str:
    landmarks = Landmarks([Reference(Reading(PAGE.format(printed), "text_layer"))])
    embed = load_embedder(settings.embedding_model).embed
    return next(audit_document([Section(PAGE.format(converted))], landmarks, settings, embed)).status


def main() -> None:
    settings = AuditSettings(embedding_model=sys.argv[1]) if len(sys.argv) > 1 else AuditSettings()
    with SENTENCES.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for kind in ("paraphrase", "invention"):
        statuses = Counter(status_of(row["printed"], row[kind], settings) for row in rows)
        print(f"{kind}: {statuses['Pass']} Pass, {statuses['Review']} Review, {statuses['Fail']} Fail")


if __name__ == "__main__":
    main()
