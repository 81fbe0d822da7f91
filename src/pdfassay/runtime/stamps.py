"""A job's stamp holds all that decides its result, apart from earlier stages' tables.

It is the job's input in Snakemake's graph, and is rewritten only when its content changes. That catches what
modification times miss: a file replaced by an older one, an edited module, a new version of a program.
"""

import json
import time
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from pdfassay.inputs.review_records import Review
from pdfassay.runtime.corpus import InputFile, Source
from pdfassay.runtime.files import write_atomically


@dataclass(frozen=True, slots=True)
class Stamp:
    code: str
    settings: dict[str, Any]
    tools: dict[str, Any]
    files: dict[str, list[InputFile]]
    sources: list[Source]  # for extract
    reviews: list[Review]  # for mark_pages


def update_stamp(path: Path, stamp: Stamp, *, force: bool, scratch: Path) -> None:
    reviews = list(map(astuple, stamp.reviews))
    content = json.dumps([stamp.code, stamp.settings, stamp.tools, stamp.files, stamp.sources, reviews]).encode()
    if force or not path.exists() or path.read_bytes().partition(b"\n")[0] != content:
        # Snakemake skips a job whose small inputs have their old checksum, so every version must differ.
        write_atomically(path, b"%b\n%d\n" % (content, time.time_ns()), scratch)


def read_stamp(path: Path) -> Stamp:
    code, settings, tools, files, sources, reviews = json.loads(path.read_bytes().partition(b"\n")[0])
    return Stamp(
        code,
        settings,
        tools,
        {name: [InputFile(*file) for file in listed] for name, listed in files.items()},
        [Source(name, kind, InputFile(*file), twin and InputFile(*twin)) for name, kind, file, twin in sources],
        [Review(*review) for review in reviews],
    )
