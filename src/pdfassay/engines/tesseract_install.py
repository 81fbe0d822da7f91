"""Where Tesseract is and what it can read, found without loading it."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pdfassay.errors import MissingToolError

INSTALL = "`apt install tesseract-ocr`, `brew install tesseract` or `conda install -c conda-forge tesseract`"
ANSWER_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Installation:
    program: str
    version: str
    models: Path
    languages: frozenset[str]


def language_install_command(language: str) -> str:
    return f"apt install tesseract-ocr-{language.replace('_', '-').lower()}"


@cache
def find_tesseract() -> Installation:
    program = shutil.which("tesseract")
    if program is None:
        raise MissingToolError(f"Tesseract is not installed. Install it with {INSTALL}, or set quality=fast.")
    version = re.search(r"tesseract v?(\d+)(\S*)", _ask(program, "--version"))
    listing = re.search(r'List of available languages in "(.*)" \(\d+\):(.*)', _ask(program, "--list-langs"), re.DOTALL)
    if not version or not listing or int(version[1]) < 5:
        raise MissingToolError(f"{program} is not a working Tesseract 5. Install one with {INSTALL}.")
    return Installation(program, version[1] + version[2], Path(listing[1]), frozenset(listing[2].split()))


def _ask(program: str, option: str) -> str:
    try:
        done = subprocess.run([program, option], capture_output=True, text=True, timeout=ANSWER_SECONDS, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MissingToolError(f"{program} does not run ({error}). Install it again with {INSTALL}.") from error
    return done.stdout
