"""Rule render_report: report/index.html, with its data and images beside it."""

import os
from collections.abc import Iterator, Mapping, Sequence

from pdfassay.report import budget
from pdfassay.report.budget import Case
from pdfassay.report.columns import encode_object
from pdfassay.report.contents import Contents
from pdfassay.report.evidence import Evidence, crop_evidence, page_evidence
from pdfassay.report.images import drawings
from pdfassay.report.passages import Crop, crops_of, pages_of
from pdfassay.report.records import View
from pdfassay.report.site.shell import Site
from pdfassay.report.sources import conversion_evidence, served_pages
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.files import write_atomically
from pdfassay.runtime.job import Job

FOLDER = "report"
CASES_PER_PART = 25


def run(job: Job) -> None:
    settings, folder = job.settings, job.results.root / FOLDER
    site = Site(lambda name, content: job.write_file(f"{FOLDER}/{name}", content))
    contents = Contents.read(job)
    most_images = 0 if settings.quality == "fast" else settings.report_images
    cases, wanted_cases = budget.choose_cases(contents.standing, contents.tables["audit_pages"], settings.report_pages)
    failed = budget.failed_anchors(contents.tables["anchors"])
    crops = _crops(contents, failed[:most_images])
    views = budget.order_views(contents.standing, cases, [crop.view for own in crops.values() for crop in own])
    images = _images(job, site, views[:most_images])

    shown = {row: [crop_evidence(crop, images.get(crop.view)) for crop in own] for row, own in crops.items()}
    overview = encode_object(
        **contents.add_to(site, shown),
        budget={
            "cases": wanted_cases,
            "views": len(views) + len(failed) - len(crops),
            "drawn": sum("file" in image for image in images.values()),
            "failed": sum("error" in image for image in images.values()),
        },
        data_folder=storable(os.path.relpath(settings.data.resolve(), folder.resolve())),
        cases=list(_case_parts(site, cases, _evidence(contents, cases, images))),
    )
    write_atomically(folder / "index.html", site.index(overview), job.results.scratch)


def _crops(contents: Contents, rows: Sequence[int]) -> dict[int, list[Crop]]:
    if not rows:
        return {}
    anchors = dict(zip(rows, contents.tables["anchors"].take(rows).to_pylist(), strict=True))
    lengths = budget.pdf_lengths(contents.standing)
    wanted = {
        row: [Case(anchor["document"], page) for page in pages_of(anchor, lengths[anchor["document"]])]
        for row, anchor in anchors.items()
    }
    cases = {case for own in wanted.values() for case in own}
    pages = {Case(page.document, page.page): page for page in served_pages(contents.job, cases, cases)}
    return {row: crops_of(anchors[row], [pages[case] for case in own]) for row, own in wanted.items()}


def _images(job: Job, site: Site, views: Sequence[View]) -> dict[View, Evidence]:
    return {
        view: {"error": drawing.error} if drawing.error else {"file": site.add_image(drawing.png), "area": drawing.area}
        for view, drawing in drawings(job, views)
    }


def _evidence(contents: Contents, cases: Sequence[Case], images: Mapping[View, Evidence]) -> dict[Case, Evidence]:
    served, converted = [case for case in cases if not case.converter], [case for case in cases if case.converter]
    boxed = {case for case in served if View(case.document, case.page) in images}
    found = [
        *((Case(page.document, page.page), page_evidence(page)) for page in served_pages(contents.job, served, boxed)),
        *conversion_evidence(contents.job, converted, contents.standing.documents),
    ]
    return {case: evidence | {"image": images.get(View(case.document, case.page))} for case, evidence in found}


def _case_parts(site: Site, cases: Sequence[Case], evidence: Mapping[Case, Evidence]) -> Iterator[tuple[object, ...]]:
    """Each case's document, page and converter, with its part and its place in that."""
    for start in range(0, len(cases), CASES_PER_PART):
        batch = cases[start : start + CASES_PER_PART]
        part = site.add_part(encode_object(cases=[evidence[case] for case in batch]))
        yield from ((*case[:3], part, place) for place, case in enumerate(batch))
