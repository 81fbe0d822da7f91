"""The queue of doubtful numbers and words, those under anchors first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.anchors.body import damage_under
from pdfassay.anchors.claims import Need, claims_of
from pdfassay.anchors.records import Place
from pdfassay.anchors.search import Match
from pdfassay.export.fingerprints import fingerprint
from pdfassay.page.model import Damage
from pdfassay.page.reasons import NUMBER_DAMAGE, Reason
from pdfassay.page.served import ServedPage
from pdfassay.report.evidence import Evidence, damage_evidence, turns_to_upright
from pdfassay.report.passages import AnchorRow, pages_of, places_of
from pdfassay.runtime.parquet import read_batches
from pdfassay.runtime.shards import shard_of
from pdfassay.server.decisions import Decisions
from pdfassay.server.edition import PageKey
from pdfassay.server.views import as_correctable, image_of, pages_under

Filter = Literal["first", "anchors", "numbers", "words"]
# A doubt's group: whether it is under an anchor, and what it is about.
Group = tuple[bool, Literal["number", "word"]]

# Other damage, such as merged columns, takes the whole page to judge, and is listed only where an anchor rests on it.
WORD_DAMAGE = (Reason.DAMAGED_WORD, Reason.DAMAGED_LINE, Reason.WRONG_GLYPH, Reason.UNPROVED_GLYPH, Reason.UNREAD_INK)
# Each filter goes through the corpus once for each of its sets of groups.
_UNDER_ANCHORS: set[Group] = {(True, "number"), (True, "word")}
PASSES: dict[Filter, list[set[Group]]] = {
    "first": [_UNDER_ANCHORS, {(False, "number")}],
    "anchors": [_UNDER_ANCHORS],
    "numbers": [{(True, "number")}, {(False, "number")}],
    "words": [{(True, "word")}, {(False, "word")}],
}
WINDOW = 6
PAGES_AT_ONCE = 200
# Characters of the line that are shown on each side.
CONTEXT = 40


class Doubt(NamedTuple):
    damage: Damage
    group: Group
    anchors: list[str]


class Queue:
    """For one edition. Pages are counted from the damage table, and read only where they are shown or have anchors."""

    def __init__(self, decisions: Decisions) -> None:
        self._decisions, self.edition = decisions, decisions.edition
        pages = self.edition.contents.standing.pages.select(["document", "page", "quarantined", "damage"])
        self._quarantined, damaged = _keys(pages, pc.field("quarantined")), _keys(pages, pc.field("damage") != 0)
        self._anchors: dict[PageKey, list[AnchorRow]] = defaultdict(list)
        failed = (pc.field("status") != "verified") & pc.field("box_page").is_valid()
        for anchor in self.edition.contents.tables["anchors"].filter(failed).to_pylist():
            for number in pages_of(anchor, self.edition.lengths[anchor["document"]]):
                if anchor["status"] == "damaged" or (anchor["document"], number) in damaged:
                    self._anchors[anchor["document"], number].append(anchor)
        self._sizes = self._published_sizes()
        self._totals = _total(self._sizes.values())
        self._order: list[PageKey] = []
        self._counted: dict[PageKey, int] = {}
        self._count_under_anchors()

    def window(self, chosen: Filter, document: str | None, start: int) -> dict[str, object]:
        """The doubts from `start` on, or the last one, and how many each filter has."""
        for key, (count, _) in self._decisions.changed.items():
            if self._counted.get(key) != count:
                self._recount(key)
                self._counted[key] = count
        if len(self._order) < len(self._sizes):
            # What is settled on a quarantined page is of no use until the page is accepted, so those come last.
            self._order = sorted(self._sizes, key=lambda key: (key in self._quarantined, key))
        keys, totals = self._order, self._totals
        if document is not None:
            keys = [key for key in keys if key[0] == document]
            totals = _total(self._sizes[key] for key in keys)
        counts = {name: sum(totals[group] for groups in own for group in groups) for name, own in PASSES.items()}
        start = max(min(start, counts[chosen] - 1), 0)
        items = list(islice(self._items(chosen, keys, start), WINDOW))
        return {"items": items, "counts": counts, "start": start}

    def _items(self, chosen: Filter, keys: list[PageKey], skipped: int) -> Iterator[Evidence]:
        for groups in PASSES[chosen]:
            for key in keys:
                size = sum(self._sizes[key][group] for group in groups)
                if skipped < size:
                    page = self._decisions.page(*key)
                    doubts = [doubt for doubt in self._doubts(page) if doubt.group in groups]
                    yield from (self._item(page, doubt) for doubt in doubts[skipped:])
                skipped = max(skipped - size, 0)

    def _published_sizes(self) -> dict[PageKey, Counter[Group]]:
        sizes: dict[PageKey, Counter[Group]] = defaultdict(Counter)
        columns = ["document", "page", "kind"]
        wanted = pc.field("first_line").is_valid() & pc.field("kind").isin([*NUMBER_DAMAGE, *WORD_DAMAGE])
        for batch in read_batches(self.edition.job.results.table("damage"), [*columns, "first_line"]):
            for row in pa.table(batch).filter(wanted).group_by(columns).aggregate([([], "count_all")]).to_pylist():
                sizes[row["document"], row["page"]][False, _subject(row["kind"])] += row["count_all"]
        return sizes

    def _count_under_anchors(self) -> None:
        edition = self.edition
        keys = sorted(self._anchors, key=lambda key: (shard_of(key[0], edition.settings.shards), key))
        for start in range(0, len(keys), PAGES_AT_ONCE):
            batch = keys[start : start + PAGES_AT_ONCE]
            anchors = [(key[0], anchor) for key in batch for anchor in self._anchors[key]]
            edition.load({(name, page) for name, one in anchors for page in pages_of(one, edition.lengths[name])})
            for key in batch:
                self._recount(key)

    def _recount(self, key: PageKey) -> None:
        sizes = Counter(doubt.group for doubt in self._doubts(self._decisions.page(*key)))
        self._totals.subtract(self._sizes[key])
        self._totals.update(sizes)
        self._sizes[key] = sizes

    def _doubts(self, page: ServedPage) -> list[Doubt]:
        """In the order of the text."""
        quoted, unconfirmed = list[tuple[str, Place]](), dict[Place, Damage]()
        for anchor in self._anchors.get((page.document, page.page), []):
            places = places_of(anchor, pages_under(self._decisions, anchor))
            own = [place for place in places if place.page == page.page]
            quoted += [(anchor["id"], place) for place in own]
            if anchor["status"] == "damaged":
                unconfirmed |= _unconfirmed(own, page)
        doubts = []
        for damage in [*page.damage, *unconfirmed.values()]:
            if span := damage.span(page.reading):
                over = [name for name, place in quoted if place.start < span[1] and span[0] < place.end]
                if over or damage.kind in (*NUMBER_DAMAGE, *WORD_DAMAGE):
                    doubts.append((span, Doubt(damage, (bool(over), _subject(damage.kind)), list(dict.fromkeys(over)))))
        return [doubt for _, doubt in sorted(doubts, key=lambda entry: entry[0])]

    def _item(self, page: ServedPage, doubt: Doubt) -> Evidence:
        reading = page.reading
        item = as_correctable(damage_evidence(doubt.damage, reading), reading.text)
        start, end = item["range"]
        return item | {
            "document": page.document,
            "page": page.page,
            "fingerprint": fingerprint(reading.text),
            "quarantined": page.score.quarantined,
            "anchors": doubt.anchors,
            "text": reading.text[start:end],
            "before": reading.text[max(start - CONTEXT, 0) : start].rpartition("\n")[2],
            "after": reading.text[end : end + CONTEXT].partition("\n")[0],
            "image": image_of(self._decisions, page),
            "turns": turns_to_upright(reading),
        }


def _keys(pages: pa.Table, wanted: pc.Expression) -> set[PageKey]:
    chosen = pages.filter(wanted)
    return set(zip(chosen["document"].to_pylist(), chosen["page"].to_pylist(), strict=True))


def _total(sizes: Iterable[Counter[Group]]) -> Counter[Group]:
    total = Counter[Group]()
    for size in sizes:
        total.update(size)
    return total


def _unconfirmed(places: list[Place], page: ServedPage) -> dict[Place, Damage]:
    """The quantities that an anchor needs the print to confirm. One that holds damage waits until that is settled."""
    pages = {page.page: page}
    return {
        claim.place: Damage.at(Reason.UNCONFIRMED_NUMBER, page.reading, claim.place.start, claim.place.end)
        for claim in claims_of(Match([], [places]), pages)
        if claim.need != Need.NOTHING and not damage_under([claim.place], pages)
    }


def _subject(kind: str) -> Literal["number", "word"]:
    return "number" if kind in NUMBER_DAMAGE else "word"
