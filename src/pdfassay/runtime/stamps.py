"""A job's stamp holds all that decides its result, apart from earlier stages' tables.

It is the job's input in Snakemake's graph, and gets a new file name whenever the job must run again. That catches
what modification times miss: a file replaced by an older one, an edited module, a new version of a program.
"""

import json
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

from pdfassay.errors import RunError
from pdfassay.runtime.corpus import InputFile, Source
from pdfassay.runtime.decisions import Correction, Review
from pdfassay.runtime.results import Results


@dataclass(frozen=True, slots=True)
class Stamp:
    code: str
    settings: dict[str, Any]
    tools: dict[str, Any]
    files: dict[str, list[InputFile]]
    sources: list[Source]  # for extract
    reviews: list[Review]  # for mark_pages
    corrections: list[Correction]

    def to_bytes(self) -> bytes:
        decisions = list(map(astuple, self.reviews)), list(map(astuple, self.corrections))
        return json.dumps([self.code, self.settings, self.tools, self.files, self.sources, *decisions]).encode()


def find_stamp(results: Results, stage: str, shard: str) -> Path | None:
    return next(results.stamps.joinpath(stage, shard).glob("*.json"), None)


def written_stamps(results: Results) -> dict[tuple[str, str], Path]:
    """By stage and shard."""
    return {(path.parts[-3], path.parts[-2]): path for path in results.stamps.glob("*/*/*.json")}


def read_stamp(results: Results, stage: str, shard: str) -> Stamp:
    path = find_stamp(results, stage, shard)
    if path is None:
        raise RunError(f"The job {stage} {shard} was started without the rule prepare.")
    code, settings, tools, files, sources, reviews, corrections = json.loads(path.read_bytes())
    return Stamp(
        code,
        settings,
        tools,
        {name: [InputFile(*file) for file in listed] for name, listed in files.items()},
        [Source(name, kind, InputFile(*file), twin and InputFile(*twin)) for name, kind, file, twin in sources],
        [Review(*review) for review in reviews],
        [Correction(*correction) for correction in corrections],
    )
