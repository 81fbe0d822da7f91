"""pdfinfo and pdftotext."""

import re
import subprocess
from pathlib import Path

from pdfassay.engines.mupdf.pages import open_pdf
from pdfassay.engines.programs import find_program
from pdfassay.errors import DocumentError, death_of

PAGES = re.compile(rb"(?m)^Pages: +(\d+)\r?$")
# How pdfinfo's last line ends when it is asked for a page beyond the last.
LAST_PAGE = re.compile(rb"the last page \((\d+)\)\.\s*\Z")
BEYOND = str(2**31 - 1)
LOCKED = b"Incorrect password"


def page_count(path: Path, timeout: float) -> int:
    counts = set(PAGES.findall(_output(_run("pdfinfo", [], path, timeout))))
    if len(counts) > 1:
        # A title can hold a line that looks like the count. A refusal quotes nothing from the document.
        refusal = _run("pdfinfo", ["-f", BEYOND, "-l", BEYOND], path, timeout)
        counts = set(LAST_PAGE.findall(refusal.stderr))
    if len(counts) != 1:
        raise DocumentError("corrupt", "pdfinfo gives no page count.")
    return int(counts.pop())


def page_texts(path: Path, mode: str, first: int, last: int, timeout: float) -> list[str]:
    """The text of pages `first` to `last` as `pdftotext -layout` or `-raw` gives it."""
    options = [f"-{mode}", "-enc", "UTF-8", "-eol", "unix", "-f", str(first), "-l", str(last)]
    text = _output(_run("pdftotext", options, path, timeout)).decode(errors="replace")
    pages = text.split("\f")[:-1]
    if len(pages) == last - first + 1:
        return pages
    if len(pages) < last - first + 1:
        raise DocumentError("corrupt", f"pdftotext gives no text for page {first + len(pages)}.")
    # Some page's own text holds a form feed, so the feeds do not say where pages end.
    if first == last:
        return ["\n".join(pages)]
    middle = (first + last) // 2
    return page_texts(path, mode, first, middle, timeout) + page_texts(path, mode, middle + 1, last, timeout)


def _run(program: str, options: list[str], path: Path, timeout: float) -> subprocess.CompletedProcess[bytes]:
    def attempt(source: str, content: bytes) -> subprocess.CompletedProcess[bytes]:
        command = [program, *options, source, *(["-"] if program == "pdftotext" else [])]
        try:
            return subprocess.run(
                command, executable=find_program(program), input=content, capture_output=True, timeout=timeout
            )
        except subprocess.TimeoutExpired:
            raise DocumentError("timed_out", f"{program} did not finish in {timeout:g} seconds.") from None

    # An absolute path cannot be taken for an option.
    done = attempt(str(path.absolute()), b"")
    if done.returncode and LOCKED in done.stderr:
        # Poppler takes a password only on its command line, which every user of the machine can read.
        with open_pdf(path) as pdf:
            done = attempt("-", pdf.tobytes())
    return done


def _output(done: subprocess.CompletedProcess[bytes]) -> bytes:
    if done.returncode < 0:
        raise death_of(done.args[0], done.returncode)
    if done.returncode:
        raise DocumentError("corrupt", f"{done.args[0]} cannot read the file (exit status {done.returncode}).")
    return done.stdout
