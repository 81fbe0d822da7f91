"""What the live report shows of any page, conversion or anchor, in the form that the static report has them."""

from typing import Any
from urllib.parse import urlencode

import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.errors import InputError
from pdfassay.export.records import DamageRow, PageRow
from pdfassay.export.rows import damage_rows, page_row
from pdfassay.page.served import ServedPage
from pdfassay.report.budget import Case
from pdfassay.report.evidence import Evidence, crop_evidence, page_evidence, rounded
from pdfassay.report.parts import PAGE_COLUMNS
from pdfassay.report.passages import AnchorRow, crops_of, pages_of
from pdfassay.report.sources import conversion_evidence
from pdfassay.report.status import assess
from pdfassay.runtime.codec import to_table
from pdfassay.server.decisions import Decisions, correctable


def page_view(decisions: Decisions, document: str, number: int) -> Evidence:
    """With every word and cell, so that any can be picked."""
    page = decisions.page(document, number)
    reading, row = page.reading, page_row(page)
    kinds = list(dict.fromkeys(damage.kind for damage in page.damage))
    words = zip(reading.spans.tolist(), reading.boxes.tolist(), strict=True)
    evidence = page_evidence(page, None)
    for place in evidence["places"]:
        place |= as_correctable(place, reading.text)
    return evidence | {
        "image": image_of(decisions, page),
        "row": {name: getattr(row, name) for name in PAGE_COLUMNS} | {"state": _state(page, row), "kinds": kinds},
        "words": [[*span, *rounded(box)] for span, box in words],
        "cells": reading.cells.tolist(),
    }


def as_correctable(place: Evidence, text: str) -> Evidence:
    """The place over whole words. An alternative reads only the damage, so it goes where the place has grown."""
    if not place["range"] or (span := correctable(text, place["range"])) == place["range"]:
        return place
    return place | {"range": span, "alternative": None}


def conversion_view(decisions: Decisions, converter: str, document: str, number: int) -> Evidence:
    edition = decisions.edition
    wanted = (pc.field("converter") == converter) & (pc.field("document") == document) & (pc.field("page") == number)
    files = edition.contents.tables["audit_pages"].filter(wanted)["file"].to_pylist()
    if not files:
        raise InputError(f"{converter} has no page {number} of “{document}”.")
    cases = [Case(document, number, converter, files[0])]
    ((_, evidence),) = conversion_evidence(edition.job, cases, edition.contents.standing.documents)
    has_page = number <= edition.lengths.get(document, 0)
    return evidence | {"image": image_of(decisions, decisions.page(document, number)) if has_page else None}


def crops_view(decisions: Decisions, row: int) -> list[Evidence]:
    anchors = decisions.edition.contents.tables["anchors"].slice(row, 1).to_pylist()
    if not anchors or anchors[0]["box_page"] is None:
        raise InputError("The anchor has no place on a page.")
    pages = pages_under(decisions, anchors[0])
    images = {page.page: image_of(decisions, page) for page in pages}
    return [crop_evidence(crop, images[crop.view.page]) for crop in crops_of(anchors[0], pages)]


def pages_under(decisions: Decisions, anchor: AnchorRow) -> list[ServedPage]:
    name = anchor["document"]
    return [decisions.page(name, number) for number in pages_of(anchor, decisions.edition.lengths[name])]


def image_of(decisions: Decisions, page: ServedPage) -> dict[str, Any] | None:
    """One image of the whole page serves every crop of it. Its address changes with the file, so it can be cached."""
    if page.surface is None:
        return None
    query = {"document": page.document, "page": page.page, "sha256": decisions.edition.document(page.document).sha256}
    return {"file": f"image?{urlencode(query)}", "area": [0, 0, page.surface.width, page.surface.height]}


def _state(page: ServedPage, row: PageRow) -> str:
    """The page's letter in a strip, found as for a document that has no other page."""

    def alone(table: pa.Table) -> pa.Table:
        return table.drop_columns("page").append_column("page", pa.array([1] * len(table), pa.int64()))

    damage = alone(to_table(DamageRow, damage_rows(page))).to_batches()
    return assess(pa.table({"document": [page.document]}), alone(to_table(PageRow, [row])), damage).strips()[0]
