"""Rule verify_anchors: the anchors and figures tables, and a corrected copy of each file of anchors."""

from collections.abc import Iterator

from pdfassay.anchors.corrected_copies import corrected_copy
from pdfassay.anchors.records import AnchorCheck, FigureCheck
from pdfassay.inputs.anchors import AnchorFile, read_anchor_file
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.job import Job


def run(job: Job) -> None:
    files = [
        read_anchor_file(path, storable("/".join(path.relative_to(job.settings.data).parts[1:])))
        for path in job.input_files("anchors")
        if path.stem.upper() != "README"
    ]
    checks: list[AnchorCheck] = []
    figures: list[FigureCheck] = []
    if anchors := [anchor for file in files for anchor in file.anchors]:
        # A corpus without anchors does not wait for the libraries of search and OCR to load.
        from pdfassay.anchors.corpus_pass import verify

        checks, figures = verify(job, anchors)
    job.write("anchors", AnchorCheck, checks)
    job.write("figures", FigureCheck, figures)
    _write_copies(job, files, iter(checks))


def _write_copies(job: Job, files: list[AnchorFile], checks: Iterator[AnchorCheck]) -> None:
    taken = {file.name for file in files}
    for file in files:
        if copy := corrected_copy(file, [next(checks) for _ in file.anchors]):
            name, content = copy
            while name != file.name and name in taken:
                name += name[name.rindex(".") :]
            taken.add(name)
            job.write_file(f"anchors/{name}", content)
