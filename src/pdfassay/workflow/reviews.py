"""Which of the user's reviews and corrections each shard applies. A bad row stops the run at its start."""

from collections import defaultdict
from dataclasses import replace

from pdfassay.runtime.corpus import Corpus, storable
from pdfassay.runtime.decisions import Correction, Decision, Review
from pdfassay.runtime.documents import Document
from pdfassay.runtime.inventory import known_checksums
from pdfassay.runtime.results import Results
from pdfassay.runtime.shards import shard_names, shard_of
from pdfassay.settings import Settings


def reviews_by_shard(corpus: Corpus, settings: Settings) -> dict[str, list[Review]]:
    if not corpus.others["reviews"]:
        return {}
    from pdfassay.inputs.reviews import read_reviews

    return _by_shard(read_reviews(settings.data / file.path for file in corpus.others["reviews"]), corpus, settings)


def corrections_by_shard(corpus: Corpus, settings: Settings) -> dict[str, list[Correction]]:
    if not corpus.others["corrections"]:
        return {}
    from pdfassay.inputs.corrections import read_corrections

    files = [file.path for file in corpus.others["corrections"]]
    return _by_shard(read_corrections(settings.data, files), corpus, settings)


def _by_shard(decisions: list[Decision], corpus: Corpus, settings: Settings) -> dict[str, list[Decision]]:
    """One that names no document goes to every shard, since its document may have been renamed."""
    from pdfassay.inputs.document_names import DocumentNames

    names = DocumentNames(Document(name, storable(file.path), kind) for name, kind, file, _ in corpus.sources)
    present = {source.document for source in corpus.sources}
    checksums = known_checksums(Results(settings.results))
    former = DocumentNames(Document(name, f"{name}.pdf", "pdf") for name in checksums.keys() - present)
    by_shard = defaultdict(list)
    for decision in decisions:
        if document := names.resolve(decision.document)[0]:
            by_shard[shard_of(document, settings.shards)].append(replace(decision, document=document))
        if document != decision.document and ((old_name := former.resolve(decision.document)[0]) or not document):
            moved = replace(decision, document=old_name or decision.document, unmatched=True)
            for shard in shard_names(settings.shards):
                by_shard[shard].append(replace(moved, sha256=checksums.get(moved.document)))
    return by_shard
