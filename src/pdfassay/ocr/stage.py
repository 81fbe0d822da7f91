"""Rule recover: pages that are unread or damaged are read again, and the best reading of each is kept."""

from pdfassay.ocr.records import Recovery
from pdfassay.runtime.job import Job


def run(job: Job) -> None:
    if job.settings.quality == "fast":
        job.write("recoveries", Recovery, [])
        return
    from pdfassay.ocr.recovering import recoveries

    job.write("recoveries", Recovery, recoveries(job))
