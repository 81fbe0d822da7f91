"""The audit on the benchmark of the Automated Document Auditor (github.com/dsmlr/ada).

Each folder under `ada` that holds benchmark_input.json and ground_truth.json is one set. Its OCR files are looked for
in prep_<document>/ folders under that folder's parent. The PDFs are stand-ins, with no print to read.
"""

import json
import shutil
from pathlib import Path

import pymupdf

from evaluation.bench import Bench, NotMeasured, Record, group_by, page_of, write_file
from evaluation.markdown import Table, rate
from evaluation.published import with_audit_verdicts

POINTS_PER_PIXEL = 72 / 400


def measure(bench: Bench) -> Table:
    root, table = bench.path("ada"), []
    for path in sorted(root.rglob("benchmark_input.json")):
        pages = audit_set(bench, path.parent)
        for raised in (["Fail"], ["Fail", "Review"]):
            faulty = [page for page in pages if page["dataset_class"] != "Normal"]
            table.append(
                {
                    "Set": path.parent.relative_to(root).as_posix(),
                    "Raised": " or ".join(raised),
                    "Precision": rate(page["dataset_class"] != "Normal" for page in pages if page["status"] in raised),
                    "Recall": rate(page["status"] in raised for page in faulty),
                }
            )
    if not table:
        raise NotMeasured(f"there is no benchmark_input.json under {root}")
    return table


def read_records(path: Path) -> list[Record]:
    return [
        record | {"document": record["source_file"].removesuffix("_split.json"), "page": int(record["page_id"])}
        for record in json.loads(path.read_bytes())
    ]


def audit_set(bench: Bench, folder: Path) -> list[Record]:
    """A page without Markdown counts as empty, and one without OCR as not raised."""
    labels = [label | {"converter": "ada"} for label in read_records(folder / "ground_truth.json")]
    texts = {page_of(record): record.get("md_text") or "" for record in read_records(folder / "benchmark_input.json")}
    prepared = {path.parent.name.removeprefix("prep_"): path for path in folder.parent.rglob("google_ocr.json")}
    scratch = bench.scratch("ada")
    data = scratch / "data"
    (data / "pdfs").mkdir(parents=True)
    for document in group_by(labels, "document").keys() & prepared.keys():
        pages = range(1, write_stand_in(prepared[document], data / "pdfs" / f"{document}.pdf") + 1)
        markdown = "".join(f"<!-- Page {page} -->\n{texts.get((document, page), '')}\n" for page in pages)
        write_file(data / "markdown" / "ada" / f"{document}.md", markdown)
        ocr = data / "markdown" / "ada" / f"prep_{document}"
        ocr.mkdir()
        shutil.copyfile(prepared[document], ocr / "google_ocr.json")
    return with_audit_verdicts(labels, bench.run(data, scratch / "results"))


def write_stand_in(ocr: Path, path: Path) -> int:
    """A PDF of empty pages, with a blank picture wherever ADA found one. Returns the number of pages."""
    pages = max(int(page["page_id"]) for page in json.loads(ocr.read_bytes()))
    pictures = ocr.with_name("extracted_images_metadata.json")
    blank = pymupdf.Pixmap(pymupdf.csGRAY, 1, 1, b"\xff", False)
    with pymupdf.open() as pdf:
        for _ in range(pages):
            pdf.new_page()
        for picture in json.loads(pictures.read_bytes()) if pictures.exists() else []:
            box = pymupdf.Rect(picture["coordinates"]) * POINTS_PER_PIXEL
            if not box.is_empty:
                pdf[int(picture["page_id"]) - 1].insert_image(box, pixmap=blank, keep_proportion=False)
        pdf.save(path)
    return pages
