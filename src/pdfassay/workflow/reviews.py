"""Which of the user's reviews each shard applies. They are read at the start, so a bad row stops the run at once."""

from collections import defaultdict
from dataclasses import replace

from pdfassay.inputs.review_records import Review
from pdfassay.runtime.corpus import Corpus, storable
from pdfassay.runtime.documents import Document
from pdfassay.runtime.shards import shard_of
from pdfassay.settings import Settings


def reviews_by_shard(corpus: Corpus, settings: Settings) -> dict[str, list[Review]]:
    """Documents may be named as in anchors. A review of an unknown one falls into some shard too, which reports it."""
    if not corpus.others["reviews"]:
        return {}
    from pdfassay.inputs.document_names import DocumentNames
    from pdfassay.inputs.reviews import read_reviews

    names = DocumentNames(Document(name, storable(file.path), kind) for name, kind, file, _ in corpus.sources)
    by_shard = defaultdict(list)
    for review in read_reviews(settings.data / file.path for file in corpus.others["reviews"]):
        document = names.resolve(review.document)[0] or review.document
        by_shard[shard_of(document, settings.shards)].append(replace(review, document=document))
    return by_shard
