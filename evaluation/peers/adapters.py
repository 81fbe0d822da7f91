"""Each peer as a function that gives a string for every page. The peer's own Python runs this file as a script.

It takes a function's name and a number of cores, and on standard input a JSON list of [output file, arguments].
Each function imports its own peer, since an environment has only some of them.
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

OCR_DPI = 300
# Scans are often saved with one point to a pixel, and would be drawn enormous.
LONGEST_SIDE_PIXELS = 3300


def output_of(*command: object, stdin: bytes | None = None) -> str:
    finished = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, check=True)
    return finished.stdout.decode(errors="replace")


def pdftotext_layout(pdf: str) -> list[str]:
    return output_of("pdftotext", "-layout", pdf, "-").split("\f")[:-1]


def pdftotext_raw(pdf: str) -> list[str]:
    return output_of("pdftotext", "-raw", pdf, "-").split("\f")[:-1]


def poppler_recipe(pdf: str) -> list[str]:
    """What users run by hand. It leaves the choice of text to them."""
    output_of("pdfinfo", pdf)
    pdftotext_layout(pdf)
    pdftotext_raw(pdf)
    return []


def pymupdf4llm(pdf: str) -> list[str]:
    return [page["text"] for page in import_module("pymupdf4llm").to_markdown(pdf, page_chunks=True, use_ocr=False)]


def page_images(pdf: str) -> list[bytes]:
    images = []
    for page in import_module("pymupdf").open(pdf):
        dpi = min(OCR_DPI, LONGEST_SIDE_PIXELS * 72 / max(page.rect.width, page.rect.height))
        images.append(page.get_pixmap(dpi=int(dpi), colorspace="gray").tobytes("pnm"))
    return images


def tesseract(pdf: str) -> list[str]:
    return [output_of("tesseract", "stdin", "stdout", stdin=image) for image in page_images(pdf)]


@cache
def rapidocr_engine() -> Any:
    return import_module("rapidocr").RapidOCR(params={"EngineConfig.onnxruntime.intra_op_num_threads": 1})


def rapidocr(pdf: str) -> list[str]:
    return ["\n".join(rapidocr_engine()(image).txts or ()) for image in page_images(pdf)]


def ocrmypdf(pdf: str) -> list[str]:
    """It cannot tell a sound layer from a damaged one, so it reads every page. It writes text alone, its fastest."""
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "text")
        options = ["--force-ocr", "--jobs=1", "--output-type=none", f"--sidecar={text}"]
        output_of(sys.executable, "-m", "ocrmypdf", *options, pdf, "-")
        return text.read_text("utf-8").split("\f")


def pdfmux(pdf: str) -> list[str]:
    """It does not keep pages apart, so the whole document is one string."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "output.json")
        program = Path(sys.executable).with_name("pdfmux")
        output_of(program, "convert", pdf, "--format=json", "--output", output, "--no-cache")
        return [json.loads(output.read_bytes())["content"]]


def pdfmux_verify(pdf: str, conversion: dict[str, str]) -> list[str]:
    """Its verdict on each page of a conversion, which is given by page number."""
    pages = import_module("pdfmux").verify_extraction(pdf, conversion).pages
    verdicts = {page.page_num: page.verdict for page in pages}
    return [verdicts.get(index, "") for index in range(max(verdicts, default=-1) + 1)]


def run_job(adapter: str, job: tuple[str, list[Any]]) -> None:
    output, arguments = job
    pages = globals()[adapter](*arguments)
    unfinished = Path(f"{output}.part")
    unfinished.write_text(json.dumps(pages), "utf-8")
    unfinished.replace(output)


if __name__ == "__main__":
    with ProcessPoolExecutor(int(sys.argv[2])) as pool:
        list(pool.map(partial(run_job, sys.argv[1]), json.load(sys.stdin)))
