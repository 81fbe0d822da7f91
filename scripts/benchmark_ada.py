"""Score the audit on the benchmark of the Automated Document Auditor (github.com/dsmlr/ada).

    python scripts/benchmark_ada.py path/to/ada/dataset

Each folder that holds benchmark_input.json and ground_truth.json is one set. Its OCR files are looked for in
prep_<document>/ folders under that folder's parent. No PDF is read, so a dispute gets no second reading.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pdfassay.audit import ada
from pdfassay.audit.document import compare_page
from pdfassay.audit.reference import Reference
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.files import parse_json
from pdfassay.inputs.sheets import read_text
from pdfassay.layout.structure import describe
from pdfassay.settings import Settings

CLASSES = ("Normal", "ISSUE-Hallucination", "ISSUE-Omission")
STATUSES = ("Pass", "Review", "Fail", "Skipped")

Counts = Counter[tuple[str, str]]  # pages by class and status


def references_in(folder: Path, settings: Settings) -> dict[int, Reference]:
    readings = dict(sorted(ada.read_ocr(read_text(folder / "google_ocr.json")).items()))
    images = folder / "extracted_images_metadata.json"
    ratios = ada.read_image_ratios(read_text(images)) if images.exists() else {}
    structures = describe(list(readings.values()), [None] * len(readings), settings)
    return {
        page: Reference(
            reading,
            "sound" if reading.text.strip() else "missing",
            image_ratio=ratios.get(page, 0.0),
        )
        for (page, reading), structure in zip(readings.items(), structures, strict=True)
    }


def records_of(path: Path) -> Iterator[tuple[tuple[str, int], dict[str, Any]]]:
    for record in parse_json(read_text(path)):
        yield (record["source_file"].removesuffix("_split.json"), int(record["page_id"])), record


def score_set(folder: Path, settings: Settings) -> Counts:
    """A page without Markdown counts as empty, and one without OCR as Skipped."""
    markdown = dict(records_of(folder / "benchmark_input.json"))
    prepared = {path.parent.name.removeprefix("prep_"): path.parent for path in folder.parent.rglob("google_ocr.json")}
    references: dict[str, dict[int, Reference]] = {}
    counts: Counts = Counter()
    for (document, page), truth in records_of(folder / "ground_truth.json"):
        if document not in references:
            references[document] = references_in(prepared[document], settings) if document in prepared else {}
        reference, text = references[document].get(page), markdown.get((document, page), {}).get("md_text") or ""
        counts[truth["dataset_class"], compare_page(text, reference, settings).status if reference else "Skipped"] += 1
    return counts


def report(name: str, counts: Counts) -> str:
    lines = [name, f"  {'':20}" + "".join(f"{status:>9}" for status in STATUSES)]
    lines += [f"  {kind:20}" + "".join(f"{counts[kind, status]:9}" for status in STATUSES) for kind in CLASSES]
    faulty = sum(count for (kind, _), count in counts.items() if kind != "Normal")
    for raised in (("Fail",), ("Fail", "Review")):
        caught = sum(counts[kind, status] for kind in CLASSES[1:] for status in raised)
        alarms = caught + sum(counts["Normal", status] for status in raised)
        shares = (("precision", caught, alarms), ("recall", caught, faulty), ("F1", 2 * caught, alarms + faulty))
        figures = ", ".join(f"{label} {f'{part / whole:.3f}' if whole else 'n/a'}" for label, part, whole in shares)
        lines.append(f"  {' or '.join(raised)} as raised: {figures}")
    return "\n".join(lines)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dataset", type=Path)
    dataset = parser.parse_args(arguments).dataset.resolve()
    folders = sorted(path.parent for path in dataset.rglob("benchmark_input.json"))
    if not folders:
        sys.exit(f"There is no benchmark_input.json under {dataset}.")
    total: Counts = Counter()
    for folder in folders:
        try:
            counts = score_set(folder, Settings.model_validate({}))
        except (InputError, KeyError) as error:
            sys.exit(f"{folder} is not as ADA writes it: {error!r}")
        print(report(folder.parent.name, counts))
        total += counts
    if len(folders) > 1:
        print(report("all", total))


if __name__ == "__main__":
    main()
