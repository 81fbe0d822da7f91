"""The workflow's pass over all anchors: against each one's document, the page image, and the rest of the corpus."""

from collections import Counter, defaultdict

from pdfassay.anchors.figure_checks import check_figures
from pdfassay.anchors.figures import Figure, SecondOccurrence, SecondOccurrenceSearch
from pdfassay.anchors.handles import HandleCounter, best_handle
from pdfassay.anchors.print_checks import check_claims, settle
from pdfassay.anchors.records import AnchorCheck, FigureCheck
from pdfassay.anchors.search import DocumentSearch
from pdfassay.anchors.verdicts import Verdict, judge, readable_document, refuse
from pdfassay.inputs.anchors import Anchor
from pdfassay.inputs.document_names import DocumentNames
from pdfassay.page.served import ServedPage
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.runtime.shards import shard_of

# Each document's anchors, by their position among all anchors.
ByDocument = dict[str, dict[int, Anchor]]
Seconds = dict[Figure, SecondOccurrence]


def verify(job: Job, anchors: list[Anchor]) -> tuple[list[AnchorCheck], list[FigureCheck]]:
    documents = job.documents()
    judged, seconds = _judge_all(job, anchors, documents)
    unsettled = (one for verdict in judged for one in verdict.outcomes if one.check.status != "quarantined")
    images = check_claims(job, (claim for verdict in unsettled for claim in verdict.claims), documents)
    verdicts = [settle(verdict, images) for verdict in judged]
    unconfirmed = [figure for verdict in verdicts for figure in verdict.figures if figure not in seconds]
    handles = sorted({handle for verdict in verdicts for handle in verdict.handles})
    counts, elsewhere = _search_corpus(job, handles, unconfirmed)
    seconds |= elsewhere
    for number, verdict in enumerate(verdicts, 1):
        check = verdict.check
        check.anchor_number, check.handle = number, best_handle(verdict.handles, counts)
        check.handle_occurrences = counts[check.handle] if check.handle else None
    rows = [row for verdict in verdicts for row in check_figures(verdict, seconds, images)]
    return [verdict.check for verdict in verdicts], rows


def _judge_all(job: Job, anchors: list[Anchor], documents: dict[str, Document]) -> tuple[list[Verdict], Seconds]:
    names = DocumentNames(documents.values())
    verdicts: dict[int, Verdict] = {}
    by_shard: dict[str, ByDocument] = defaultdict(dict)
    for index, anchor in enumerate(anchors):
        name = readable_document(anchor, names, documents)
        if isinstance(name, Verdict):
            verdicts[index] = name
        else:
            by_shard[shard_of(name, job.settings.shards)].setdefault(name, {})[index] = anchor
    seconds: Seconds = {}
    for task in job.workers.map(_judge_shard, ((job, *item) for item in by_shard.items())):
        judged, found = task.result()
        verdicts |= judged
        seconds |= found
    unserved = "The document has no served pages."
    return [verdicts.get(n) or refuse(one, "unreadable", unserved) for n, one in enumerate(anchors)], seconds


def _judge_shard(job: Job, shard: str, wanted: ByDocument) -> tuple[dict[int, Verdict], Seconds]:
    """Also gives the second occurrences that stand in a figure's own document."""
    verdicts: dict[int, Verdict] = {}
    seconds: Seconds = {}
    for name, pages in job.by_document("mark_pages", "pages", ServedPage, shard=shard):
        if anchors := wanted.get(name):
            document = DocumentSearch(pages, job.settings.ellipsis_skip)
            verdicts |= {index: judge(anchor, document, job.settings) for index, anchor in anchors.items()}
            figures = (figure for index in anchors for one in verdicts[index].outcomes for figure in one.figures)
            search = SecondOccurrenceSearch(figures, job.settings.figure_context)
            for page in pages:
                search.add(page)
            seconds |= search.found()
    return verdicts, seconds


def _search_corpus(job: Job, handles: list[str], figures: list[Figure]) -> tuple[Counter[str], Seconds]:
    counts: Counter[str] = Counter()
    earliest: Seconds = {}
    if not handles and not figures:
        return counts, earliest
    # One task for each worker, since each task first indexes every handle and figure.
    size = min(job.workers.size, len(job.shards))
    tasks = ((job, job.shards[start::size], handles, figures) for start in range(size))
    for task in job.workers.map(_search_shards, tasks):
        found_counts, found = task.result()
        counts += found_counts
        for figure, second in found.items():
            earliest[figure] = min(second, earliest.get(figure, second))
    return counts, earliest


def _search_shards(
    job: Job, shards: list[str], handles: list[str], figures: list[Figure]
) -> tuple[Counter[str], Seconds]:
    counter, search = (
        HandleCounter(handles),
        SecondOccurrenceSearch(figures, job.settings.figure_context, elsewhere=True),
    )
    for shard in shards:
        for page in job.read("mark_pages", "pages", ServedPage, words=False, shard=shard):
            counter.add(page.reading.text)
            search.add(page)
    return counter.counts, search.found()
