"""What is installed, and how to install what is not."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module, metadata
from typing import Literal

from pdfassay.engines.onnx_models import turn_off_telemetry
from pdfassay.engines.programs import program_version
from pdfassay.engines.readiness import tesseract_versions
from pdfassay.engines.tesseract_install import find_tesseract
from pdfassay.errors import MissingToolError
from pdfassay.settings import load_settings

REQUIRED = {
    "snakemake": "snakemake",
    "pymupdf": "pymupdf",
    "pyarrow": "pyarrow",
    "pyspellchecker": "spellchecker",
    "rapidocr": "rapidocr",
    "onnxruntime": "onnxruntime",
}
# Package: the module it provides, what it is for, and the extra that installs it.
OPTIONAL = {
    "tesserocr": ("tesserocr", "faster OCR", "fast"),
    "tokenizers": ("tokenizers", "the meaning of conversions in quality=high", "high"),
    "mcp": ("mcp", "pdfassay mcp", "mcp"),
    "snakemake-executor-plugin-slurm": ("snakemake_executor_plugin_slurm", "Slurm clusters", "slurm"),
}


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    status: Literal["ok", "missing", "optional"]
    detail: str


def check_installation() -> list[Check]:
    turn_off_telemetry()
    programs = ("pdfinfo", "pdftotext", "tesseract")
    return [
        *(
            _check(name, partial(_package, name, module, "pip install ."), "missing")
            for name, module in REQUIRED.items()
        ),
        *(_check(name, partial(program_version, name), "missing") for name in programs),
        _check("OCR languages", _languages, "missing"),
        *(
            _check(name, partial(_package, name, module, f'pip install ".[{extra}]" (for {use})'), "optional")
            for name, (module, use, extra) in OPTIONAL.items()
        ),
    ]


def _check(name: str, describe: Callable[[], str], otherwise: Literal["missing", "optional"]) -> Check:
    try:
        return Check(name, "ok", describe())
    except MissingToolError as error:
        return Check(name, otherwise, str(error))


def _package(name: str, module: str, command: str) -> str:
    try:
        import_module(module)
        return metadata.version(name)
    except ImportError as error:
        raise MissingToolError(f"{error}. In a clone of pdfassay: {command}") from None


def _languages() -> str:
    tesseract_versions(load_settings({}))
    return " ".join(sorted(find_tesseract().languages))
