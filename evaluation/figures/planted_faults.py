"""Faults that are planted here in clean conversions, and that the audit raises."""

import json
import random
import shutil
from collections import Counter
from pathlib import Path

from evaluation.bench import Bench, Record, group_by, write_file
from evaluation.figures.audit import detection_rows, read_conversions, write_conversion
from evaluation.markdown import Table
from evaluation.planting.conversion_faults import paragraphs_of, plant_faults
from evaluation.published import with_audit_verdicts

FAULTY_COPIES = 4


def measure(bench: Bench) -> Table:
    return planted_rows(bench, bench.path("audit"), clean_pages(bench), "planted_faults", FAULTY_COPIES)


def planted_rows(bench: Bench, corpus: Path, pages: list[Record], name: str, faulty_copies: int) -> Table:
    """Audit the clean pages of a corpus, as they are and in copies that have one fault on each."""
    folder = bench.scratch(name)
    data, labels, planted = folder / "data", [], Counter[str]()
    shutil.copytree(corpus / "pdfs", data / "pdfs", copy_function=shutil.copyfile)
    for converter, converted in group_by(pages, "converter").items():
        conversions = read_conversions(corpus / "markdown" / converter)
        prose = {one: paragraphs_of("\n\n".join(texts.values())) for one, texts in conversions.items()}
        for document, clean in group_by(converted, "document").items():
            foreign = [paragraph for one, paragraphs in prose.items() if one != document for paragraph in paragraphs]
            copies = {f"{converter}-{copy}": dict(conversions[document]) for copy in range(faulty_copies + 1)}
            for page in clean:
                text = conversions[document][page["page"]]
                faults = plant_faults(text, foreign, random.Random(f"{bench.seed} {document} {page['page']}"))
                # Few pages have tables, so the kinds planted least go first.
                rarest = sorted(faults, key=lambda fault: planted[fault[0]])
                for copy, (kind, changed) in zip(copies, [("clean", text), *rarest], strict=False):
                    planted[kind] += 1
                    copies[copy][page["page"]] = changed
                    labels.append(page | {"converter": copy, "kind": kind})
            for copy, texts in copies.items():
                write_conversion(data / "markdown" / copy / f"{document}.md", texts)
    write_file(data / "labels.jsonl", "".join(json.dumps(label) + "\n" for label in labels))
    return detection_rows("pdfassay", with_audit_verdicts(labels, bench.run(data, folder / "results")))


def clean_pages(bench: Bench) -> list[Record]:
    """Those labelled clean or, where there are no labels, every converted page."""
    if (bench.path("audit") / "labels.jsonl").exists():
        return [label for label in bench.labels("audit") if label["kind"] == "clean"]
    return [
        {"converter": converter.name, "document": document, "page": page, "source": "all"}
        for converter in sorted(bench.path("audit", "markdown").iterdir())
        for document, texts in read_conversions(converter).items()
        for page in texts
    ]
