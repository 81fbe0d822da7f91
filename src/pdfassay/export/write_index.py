"""Rule write_index: text/INDEX.md, with the user's own hazards."""

from pathlib import Path

from pdfassay.errors import InputError
from pdfassay.export.index import DOCUMENT_COLUMNS, render_index
from pdfassay.export.records import Traps
from pdfassay.inputs.sheets import read_text
from pdfassay.runtime.codec import from_table
from pdfassay.runtime.files import write_atomically
from pdfassay.runtime.job import Job
from pdfassay.text.markers import CONTROLS


def run(job: Job) -> None:
    documents = job.published("documents", DOCUMENT_COLUMNS).to_pylist()
    hazards = "\n\n".join(map(_hazards, job.input_files("hazards")))
    index = render_index(documents, from_table(Traps, job.published("traps")), hazards)
    write_atomically(job.results.root / "text" / "INDEX.md", index.encode(), job.results.scratch)


def _hazards(path: Path) -> str:
    """A file that cannot be read stops the stage: an index without its warnings would look complete."""
    if path.suffix.lower() not in (".md", ".markdown", ".txt"):
        raise InputError(f"{path.name} cannot go into INDEX.md. Save it as hazards.md.")
    return CONTROLS.sub("\ufffd", read_text(path)).strip()
