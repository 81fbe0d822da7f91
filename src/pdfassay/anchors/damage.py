"""The kinds of damage on which nothing may rest."""

from collections.abc import Iterable, Mapping

from pdfassay.anchors.body import damaged_ranges
from pdfassay.anchors.records import Place
from pdfassay.inputs.chunk_files import BROKEN_CHUNK
from pdfassay.page.reasons import Reason
from pdfassay.page.served import ServedPage

_PLAIN_WORDS = {
    Reason.MERGED_COLUMNS: "lines that merge two columns",
    Reason.BROKEN_TABLE: "a table whose rows were lost",
    Reason.CORRUPTED_NUMERAL: "the corrupted numeral “{}”",
    Reason.DAMAGED_WORD: "the damaged word “{}”",
    Reason.DAMAGED_LINE: "a damaged line",
    Reason.UNCONFIRMED_NUMBER: "the number “{}”, which a second reading did not confirm",
    BROKEN_CHUNK: "a chunk that grep can find but a JSON loader cannot ({})",
}
DISQUALIFYING = frozenset(_PLAIN_WORDS)


def damage_under(places: Iterable[Place], pages: Mapping[int, ServedPage]) -> str | None:
    """In plain words, the first damage that any of the places touches."""
    for place in places:
        for damaged, damage in damaged_ranges(pages[place.page], DISQUALIFYING):
            if damaged.start < place.end and place.start < damaged.end:
                return _PLAIN_WORDS[damage.kind].format(damage.text)
    return None
