"""pdfinfo and pdftotext."""

import re
import subprocess
from pathlib import Path

from pdfassay.errors import DocumentError


def page_count(path: Path, timeout: float) -> int:
    done = subprocess.run(["pdfinfo", path.absolute()], capture_output=True, timeout=timeout)
    if done.returncode:
        raise DocumentError("corrupt", "pdfinfo cannot read the file.")
    return int(re.findall(rb"(?m)^Pages: +(\d+)$", done.stdout)[-1])


def page_texts(path: Path, mode: str, first: int, last: int, timeout: float) -> list[str]:
    command = ["pdftotext", f"-{mode}", "-f", str(first), "-l", str(last), str(path.absolute()), "-"]
    return subprocess.run(command, capture_output=True, timeout=timeout).stdout.decode().split("\f")[:-1]
