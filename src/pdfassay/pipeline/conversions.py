"""Which files under markdown/ each shard audits."""

from pdfassay.pipeline.corpus import InputFile, Source, storable
from pdfassay.pipeline.shards import shard_of


def conversions_by_shard(files: list[InputFile], sources: list[Source], shards: int) -> dict[str, list[InputFile]]:
    """A conversion goes to the shard of its document. Paths are markdown/<converter>/<document>.<extension>."""
    by_shard: dict[str, list[InputFile]] = {}
    for file in files:
        document = storable(file.path.split("/", 2)[-1].rpartition(".")[0])
        by_shard.setdefault(shard_of(document, shards), []).append(file)
    return by_shard
