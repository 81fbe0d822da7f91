"""Rule render_report: report/index.html, with its data and images beside it."""

import os
from collections.abc import Iterator, Mapping, Sequence

import pyarrow.compute as pc

from pdfassay.report import parts, wording
from pdfassay.report.budget import Case, choose
from pdfassay.report.columns import encode_object
from pdfassay.report.evidence import Evidence
from pdfassay.report.images import drawings
from pdfassay.report.records import View
from pdfassay.report.site.shell import Site
from pdfassay.report.sources import conversion_evidence, served_evidence
from pdfassay.report.status import Standing, assess
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.files import write_atomically
from pdfassay.runtime.job import Job
from pdfassay.runtime.parquet import read_batches

FOLDER = "report"
CASES_PER_PART = 25
# The script needs these to say what the budget left out, and where the limits lie.
SHOWN_SETTINGS = {"quality", "min_confidence", "report_images", "report_pages", "report_max_quarantined"}


def run(job: Job) -> None:
    settings, folder = job.settings, job.results.root / FOLDER
    site = Site(lambda name, content: job.write_file(f"{FOLDER}/{name}", content))
    tables = {name: job.published(name, columns) for name, columns in parts.COLUMNS.items()}
    standing = assess(
        job.published("documents", [*parts.OVERVIEW_COLUMNS, *parts.DETAIL_COLUMNS, "page_count_ok"]),
        job.published("pages", parts.PAGE_COLUMNS),
        read_batches(job.results.table("damage"), ["document", "page", "kind"]),
    )
    chosen = choose(standing, tables["audit_pages"], tables["anchors"], settings.report_pages)
    images = _images(job, site, chosen.views[: 0 if settings.quality == "fast" else settings.report_images])

    crop_images = {row: images[view] for row, view in chosen.crops.items() if view in images}
    firsts = parts.part_starts(standing)
    overview = encode_object(
        documents=parts.overview_table(standing, settings.report_max_quarantined),
        reviews=tables["reviews"].filter(pc.not_equal(tables["reviews"]["status"], "applied")),
        converters=tables["converters"],
        counts=parts.counts(tables),
        kinds=standing.kinds,
        words={"reasons": wording.REASONS, "damage": wording.DAMAGE, "audit": wording.AUDIT},
        settings=settings.model_dump(include=SHOWN_SETTINGS),
        budget={
            "cases": chosen.wanted_cases,
            "views": len(chosen.views),
            "drawn": sum("file" in image for image in images.values()),
            "failed": sum("error" in image for image in images.values()),
        },
        data_folder=storable(os.path.relpath(settings.data.resolve(), folder.resolve())),
        # Parts are added in the order in which index.html should find room for them.
        anchors=site.add_part(encode_object(anchors=tables["anchors"], figures=tables["figures"], crops=crop_images)),
        conversions=site.add_part(encode_object(conversions=tables["audit_documents"])),
        flagged=site.add_part(parts.flagged_part(standing, chosen.flagged)),
        parts=list(zip(firsts, map(site.add_part, parts.document_parts(standing, tables, firsts)), strict=True)),
        cases=list(_case_parts(site, chosen.cases, _evidence(job, standing, chosen.cases, images))),
    )
    write_atomically(folder / "index.html", site.index(overview), job.results.scratch)


def _images(job: Job, site: Site, views: Sequence[View]) -> dict[View, Evidence]:
    return {
        view: {"error": drawing.error} if drawing.error else {"file": site.add_image(drawing.png), "area": drawing.area}
        for view, drawing in drawings(job, views)
    }


def _evidence(
    job: Job, standing: Standing, cases: Sequence[Case], images: Mapping[View, Evidence]
) -> dict[Case, Evidence]:
    served, converted = [case for case in cases if not case.converter], [case for case in cases if case.converter]
    boxed = {case for case in served if View(case.document, case.page) in images}
    found = [*served_evidence(job, served, boxed), *conversion_evidence(job, converted, standing.documents)]
    return {case: evidence | {"image": images.get(View(case.document, case.page))} for case, evidence in found}


def _case_parts(site: Site, cases: Sequence[Case], evidence: Mapping[Case, Evidence]) -> Iterator[tuple[object, ...]]:
    """Each case's document, page and converter, with its part and its place in that."""
    for start in range(0, len(cases), CASES_PER_PART):
        batch = cases[start : start + CASES_PER_PART]
        part = site.add_part(encode_object(cases=[evidence[case] for case in batch]))
        yield from ((*case[:3], part, place) for place, case in enumerate(batch))
