"""Rule write_chunks: the table of chunks as JSON lines."""

import json

from pdfassay.runtime.files import replacing
from pdfassay.runtime.job import Job
from pdfassay.runtime.parquet import read_batches

# Some loaders end a line at these.
_LINE_SEPARATORS = {0x85: "\\u0085", 0x2028: "\\u2028", 0x2029: "\\u2029"}


def run(job: Job) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    with replacing(job.results.root / "chunks.jsonl", job.results.scratch) as partial, partial.open("wb") as file:
        for batch in read_batches(job.results.table("chunks")):
            lines = "".join([f"{encode(chunk)}\n" for chunk in batch.to_pylist()])
            for separator, escaped in _LINE_SEPARATORS.items():
                lines = lines.replace(chr(separator), escaped)
            file.write(lines.encode())
