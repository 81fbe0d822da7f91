"""Finding outside programs, and saying how to install the ones that are missing."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from pdfassay.errors import MissingToolError

POPPLER = "`apt-get install poppler-utils`, `brew install poppler` or `conda install -c conda-forge poppler`"
INSTALL = {
    "pdfinfo": POPPLER,
    "pdftotext": POPPLER,
    "tesseract": "`apt-get install tesseract-ocr`, `brew install tesseract` or "
    "`conda install -c conda-forge tesseract`, or run without OCR by setting quality=fast",
}


def find_program(name: str) -> str:
    """On the PATH, or else beside this Python, so that an environment works without being activated."""
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)]))
    if found is None:
        raise MissingToolError(f"The program {name} was not found. Install it with {INSTALL[name]}.")
    return found


@cache
def program_version(name: str) -> str:
    """The first line that the program prints about itself."""
    try:
        done = subprocess.run([find_program(name), "-v"], capture_output=True, text=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise MissingToolError(f"The program {name} does not run ({error}). Install it with {INSTALL[name]}.") from None
    return (done.stdout + done.stderr).strip().partition("\n")[0]
