"""Rule write_chunks: the table of chunks as JSON lines."""

import pyarrow as pa

from pdfassay.runtime.files import replacing
from pdfassay.runtime.job import Job
from pdfassay.runtime.json_column import as_json
from pdfassay.runtime.parquet import read_batches


def run(job: Job) -> None:
    with replacing(job.results.root / "chunks.jsonl", job.results.scratch) as partial, partial.open("wb") as file:
        for batch in read_batches(job.results.table("chunks")):
            lines = as_json(batch.to_struct_array()).cast(pa.binary()).to_pylist()
            file.write(b"\n".join([*lines, b""]))
