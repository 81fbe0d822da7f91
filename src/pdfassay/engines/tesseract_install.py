"""Where Tesseract is and what it can read, found without loading it."""

import re
import subprocess
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pdfassay.engines.programs import INSTALL, find_program, program_version
from pdfassay.errors import MissingToolError
from pdfassay.ocr.settings import Driver

ANSWER_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Installation:
    program: str
    version: str
    models: Path
    languages: frozenset[str]

    def model_size(self, name: str) -> int:
        path = self.models / f"{name}.traineddata"
        return path.stat().st_size if path.exists() else 0


def language_install_command(language: str) -> str:
    return f"apt-get install tesseract-ocr-{language.replace('_', '-').lower()}"


def choose_driver(asked: Driver) -> Driver:
    if asked == "auto":
        return "tesserocr" if find_spec("tesserocr") else "pytesseract"
    if not find_spec(asked):
        raise MissingToolError(f"ocr_driver={asked} needs a package that is not installed: pip install {asked}")
    return asked


@cache
def find_tesseract() -> Installation:
    program, version = find_program("tesseract"), program_version("tesseract")
    try:
        answer = subprocess.run(
            [program, "--list-langs"], capture_output=True, text=True, timeout=ANSWER_SECONDS
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        answer = ""
    # Versions before 5 do not name the folder.
    listing = re.search(r'List of available languages in "(.*)" \(\d+\):\n((?s:.*))', answer)
    if not listing:
        raise MissingToolError(f"{program} is not a working Tesseract 5. Install one with {INSTALL['tesseract']}.")
    return Installation(program, version, Path(listing[1]), frozenset(listing[2].split()))
