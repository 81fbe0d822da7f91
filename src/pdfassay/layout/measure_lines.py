"""Rule line_lengths: each report's histogram of line lengths, with its median and peaks."""

from dataclasses import dataclass

from pdfassay.layout.line_lengths import measure_pages
from pdfassay.page.served import ServedPage
from pdfassay.runtime.job import Job


@dataclass(slots=True)
class LineBin:
    document: str
    bin_start: int
    lines: int


@dataclass(slots=True)
class LinePeaks:
    document: str
    median_line: float | None
    line_peak: int | None
    second_line_peak: int | None


def run(job: Job) -> None:
    with job.writer("line_lengths", LineBin) as bins, job.writer("peaks", LinePeaks) as peaks:
        for document, pages in job.by_document("mark_pages", "pages", ServedPage, words=False):
            lengths = measure_pages(pages)
            bins.add(*(LineBin(document, start, lines) for start, lines in lengths.bins.items()))
            peaks.add(LinePeaks(document, lengths.median, lengths.peak, lengths.second_peak))
