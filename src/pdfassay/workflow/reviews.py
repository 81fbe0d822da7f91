"""Which of the user's reviews each shard applies. They are read at the start, so a bad row stops the run at once."""

from collections import defaultdict
from dataclasses import replace

from pdfassay.inputs.review_records import Review
from pdfassay.runtime.corpus import Corpus, storable
from pdfassay.runtime.documents import Document
from pdfassay.runtime.inventory import known_checksums
from pdfassay.runtime.results import Results
from pdfassay.runtime.shards import shard_names, shard_of
from pdfassay.settings import Settings


def reviews_by_shard(corpus: Corpus, settings: Settings) -> dict[str, list[Review]]:
    """A review of a name that no document has goes to every shard, since its document may have been renamed."""
    if not corpus.others["reviews"]:
        return {}
    from pdfassay.inputs.document_names import DocumentNames
    from pdfassay.inputs.reviews import read_reviews

    names = DocumentNames(Document(name, storable(file.path), kind) for name, kind, file, _ in corpus.sources)
    present = {source.document for source in corpus.sources}
    checksums = known_checksums(Results(settings.results))
    former = DocumentNames(Document(name, f"{name}.pdf", "pdf") for name in checksums.keys() - present)
    by_shard = defaultdict(list)
    for review in read_reviews(settings.data / file.path for file in corpus.others["reviews"]):
        if document := names.resolve(review.document)[0]:
            by_shard[shard_of(document, settings.shards)].append(replace(review, document=document))
        if document != review.document and ((old_name := former.resolve(review.document)[0]) or not document):
            moved = replace(review, document=old_name or review.document, unmatched=True)
            for shard in shard_names(settings.shards):
                by_shard[shard].append(replace(moved, sha256=checksums.get(moved.document)))
    return by_shard
