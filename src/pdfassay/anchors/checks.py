"""Verify every anchor against its document, then against the rest of the corpus, then against the page image."""

from collections import Counter, defaultdict

from pdfassay.anchors.figure_images import read_figure_images
from pdfassay.anchors.figures import Figure, SecondOccurrences, Sighting
from pdfassay.anchors.handles import HandleCounter, best_handle
from pdfassay.anchors.outcomes import check_figures
from pdfassay.anchors.records import AnchorCheck, FigureCheck
from pdfassay.anchors.search import DocumentSearch
from pdfassay.anchors.verdicts import Verdict, judge, refuse
from pdfassay.inputs.anchors import Anchor
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.page.served import ServedPage
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.runtime.shards import shard_of

# Each document's anchors, by their position among all anchors.
ByDocument = dict[str, dict[int, Anchor]]
Sightings = dict[Figure, Sighting]


def verify(job: Job, anchors: list[Anchor]) -> tuple[list[AnchorCheck], list[FigureCheck]]:
    documents = job.documents()
    verdicts, sightings = _judge_all(job, anchors, documents)
    unconfirmed = [figure for verdict in verdicts for figure in verdict.figures if figure not in sightings]
    handles = sorted({handle for verdict in verdicts for handle in verdict.handles})
    counts, elsewhere = _search_corpus(job, handles, unconfirmed, documents)
    sightings |= elsewhere
    images = read_figure_images(job, verdicts, documents)
    for number, verdict in enumerate(verdicts, 1):
        verdict.check.anchor_number = number
        verdict.check.handle = best_handle(verdict.handles, counts)
        verdict.check.handle_occurrences = counts[verdict.check.handle] if verdict.check.handle else None
    rows = [row for verdict in verdicts for row in check_figures(verdict, sightings, images)]
    return [verdict.check for verdict in verdicts], rows


def _judge_all(job: Job, anchors: list[Anchor], documents: dict[str, Document]) -> tuple[list[Verdict], Sightings]:
    names = DocumentNames(documents.values())
    verdicts: dict[int, Verdict] = {}
    by_shard: dict[str, ByDocument] = defaultdict(dict)
    for index, anchor in enumerate(anchors):
        name, why_not = names.resolve(anchor.document or "")
        if anchor.problem:
            verdicts[index] = refuse(anchor, "unreadable", anchor.problem, name)
        elif name is None:
            verdicts[index] = refuse(anchor, "unknown_document", why_not)
        else:
            # This stands unless the document turns out to have pages.
            document = documents[name]
            reason = f"The document could not be read ({document.status}): {document.error or 'it has no pages.'}"
            verdicts[index] = refuse(anchor, "unreadable", reason, name)
            if document.status == "ok" or document.kind == "chunks":
                by_shard[shard_of(name, job.settings.shards)].setdefault(name, {})[index] = anchor
    sightings: Sightings = {}
    for task in job.workers.map(_judge_shard, ((job, *item) for item in by_shard.items())):
        judged, found = task.result()
        verdicts |= judged
        sightings |= found
    return list(verdicts.values()), sightings


def _judge_shard(job: Job, shard: str, wanted: ByDocument) -> tuple[dict[int, Verdict], Sightings]:
    """Also gives the second occurrences that stand in a figure's own document."""
    verdicts: dict[int, Verdict] = {}
    sightings: Sightings = {}
    for name, pages in job.by_document("mark_pages", "pages", ServedPage, shard=shard):
        if anchors := wanted.get(name):
            search = DocumentSearch(pages, job.settings.ellipsis_skip)
            verdicts |= {index: judge(anchor, name, search, job.settings) for index, anchor in anchors.items()}
            figures = (figure for index in anchors for figure in verdicts[index].figures)
            seconds = SecondOccurrences(figures, job.settings.figure_context)
            for page in pages:
                seconds.add(page)
            sightings |= seconds.found()
    return verdicts, sightings


def _search_corpus(
    job: Job, handles: list[str], figures: list[Figure], documents: dict[str, Document]
) -> tuple[Counter[str], Sightings]:
    counts: Counter[str] = Counter()
    sightings: Sightings = {}
    if not handles and not figures:
        return counts, sightings
    files = Counter(document.sha256 for document in documents.values())
    copies = {name: row.sha256 for name, row in documents.items() if row.sha256 and files[row.sha256] > 1}
    # One task for each worker, since each task first indexes every handle and figure.
    size = min(job.workers.size, len(job.shards))
    tasks = ((job, job.shards[start::size], handles, figures, copies) for start in range(size))
    for task in job.workers.map(_search_shards, tasks):
        found_counts, found = task.result()
        counts += found_counts
        for figure, sighting in found.items():
            sightings[figure] = min(sighting, sightings.get(figure, sighting))
    return counts, sightings


def _search_shards(
    job: Job, shards: list[str], handles: list[str], figures: list[Figure], copies: dict[str, str]
) -> tuple[Counter[str], Sightings]:
    counter, seconds = HandleCounter(handles), SecondOccurrences(figures, job.settings.figure_context, copies)
    for shard in shards:
        for page in job.read("mark_pages", "pages", ServedPage, words=False, shard=shard):
            counter.add(page.reading.text)
            seconds.add(page)
    return counter.counts, seconds.found()
