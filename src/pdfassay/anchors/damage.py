"""The damage that a passage touches. Nothing may rest on any kind of it."""

from collections.abc import Iterable

from pdfassay.anchors.body import Pages
from pdfassay.anchors.records import Place
from pdfassay.page.model import Damage

_SHOWN = 60  # characters of the damaged text


def damage_under(places: Iterable[Place], pages: Pages) -> list[Damage]:
    return [
        damage
        for page, start, end in places
        for damage in pages[page].damage
        if (span := damage.span(pages[page].reading)) and span[0] < end and start < span[1]
    ]


def describe_damage(damage: Damage) -> str:
    """Completes "The quote touches"."""
    text = damage.text if len(damage.text) <= _SHOWN else damage.text[:_SHOWN] + "…"
    other = f" Another reading is “{damage.alternative}”." if damage.alternative else ""
    return f"damage ({damage.kind}: “{text}”). {damage.kind.explanation}{other}"
