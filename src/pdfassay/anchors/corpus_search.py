"""Every document of a corpus, indexed in memory: for quotes that name no document, and for plain searches."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice

from pdfassay.anchors.joined_text import Run
from pdfassay.anchors.nearest import MOST_HITS, seeds
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import Budget, DocumentSearch, interpretations
from pdfassay.anchors.settings import AnchorSettings
from pdfassay.anchors.verdicts import Verdict, judge
from pdfassay.inputs.anchors import Anchor
from pdfassay.text.keyed import JOINED, text_key
from pdfassay.text.search import SHORTEST_LOOKED_UP, SearchIndex, cached_keyed_text

# Documents that are judged for one quote: of those that hold it, and of those that hold something like it.
_MOST_HOLDING, _MOST_SIMILAR = 8, 3
_COST_OF_A_DOCUMENT = 100  # in the units of Budget
_MOST_COUNTED = 200


class CorpusSearch:
    def __init__(self, documents: Iterable[DocumentSearch]) -> None:
        self.documents = {document.name: document for document in sorted(documents, key=lambda one: one.name)}
        self._runs: list[tuple[DocumentSearch, Run]] = []
        self._ends: dict[str, int] = {}  # the index in _runs after each document's last
        for document in self.documents.values():
            self._runs += [(document, run) for run in document.runs]
            self._ends[document.name] = len(self._runs)
        self._offsets = [0, *accumulate(len(run.key) for _, run in self._runs)]
        self._index = SearchIndex(run.key for _, run in self._runs)

    def judge_anywhere(self, anchor: Anchor, settings: AnchorSettings) -> Iterator[Verdict]:
        """The verdict of each document that holds the quote, then of those with the passages most like it."""
        quote, budget, judged = anchor.quote or "", Budget(), set()
        holding = (one for one in self._holding(anchor, budget) if one.find(quote, anchor.citation, budget))
        for document in chain(islice(holding, _MOST_HOLDING), self._similar(text_key(quote))):
            if document.name not in judged:
                judged.add(document.name)
                yield judge(anchor, document, settings)
            if budget.is_spent:
                return

    def find(self, text: str, document: str | None = None) -> Iterator[tuple[DocumentSearch, Place]]:
        """Where a text stands as whole words on one page, whatever its case, punctuation and line breaks."""
        key, first, last, found = text_key(text), 0, None, set()
        if document is not None:
            stop = self._ends[document]
            first, last = self._offsets[stop - len(self.documents[document].runs)], self._offsets[stop] - 1
        for at in Budget().take(self._index.find(key, first, last)):
            index = self._run_at(at)
            (owner, run), start = self._runs[index], at - self._offsets[index]
            if run.key.startswith(key, start):
                keyed = cached_keyed_text(run.text)
                low, high = keyed.span(start, start + len(key))
                place = Place(run.page, run.start + low, run.start + high)
                is_whole = JOINED not in (keyed.boundaries[start], keyed.boundaries[start + len(key)])
                if is_whole and (owner.name, place) not in found:
                    found.add((owner.name, place))
                    yield owner, place

    def count(self, text: str) -> int | None:
        """How often an exact text stands in the corpus. None if it is too common to count quickly."""
        hits = list(islice(self._index.find(text_key(text)), _MOST_COUNTED))
        if len(hits) in (0, _MOST_COUNTED):
            return None
        pages = {(owner.name, run.page) for owner, run in (self._runs[self._run_at(at)] for at in hits)}
        return sum(self.documents[name].pages[page].reading.text.count(text) for name, page in pages)

    def _holding(self, anchor: Anchor, budget: Budget) -> Iterator[DocumentSearch]:
        """The documents that hold the key of the quote's longest part. Those with it on the cited page come first."""
        ways, cited = interpretations(anchor.quote or ""), anchor.citation
        elsewhere = []
        for key in dict.fromkeys(max((part.key for part in parts), key=len) for parts in reversed(ways)):
            for document in self._documents_with(key, budget):
                low, high = document.body.extent((cited.first or 1) - 1, cited.last or cited.first or 0)
                if cited.first is None or next(document.body.find(key, low, high), None) is not None:
                    yield document
                else:
                    elsewhere.append(document)
        yield from elsewhere

    def _documents_with(self, key: str, budget: Budget) -> Iterator[DocumentSearch]:
        first = 0
        while not budget.is_spent and (at := next(self._index.find(key, first), None)) is not None:
            budget.left -= _COST_OF_A_DOCUMENT
            document = self._runs[self._run_at(at)][0]
            yield document
            first = self._offsets[self._ends[document.name]]

    def _similar(self, key: str) -> Iterator[DocumentSearch]:
        """The documents with a page that holds most pieces of a key. A rare piece counts for more."""
        votes: Counter[tuple[str, int]] = Counter()
        for _, seed in seeds(key) if len(key) >= SHORTEST_LOOKED_UP else ():
            runs = [self._runs[self._run_at(at)] for at in islice(self._index.find(seed), MOST_HITS)]
            votes.update(dict.fromkeys(((owner.name, run.page) for owner, run in runs), 2 * MOST_HITS - len(runs)))
        names = dict.fromkeys(name for (name, _), _ in votes.most_common())
        yield from (self.documents[name] for name in islice(names, _MOST_SIMILAR))

    def _run_at(self, offset: int) -> int:
        return bisect_right(self._offsets, offset) - 1
