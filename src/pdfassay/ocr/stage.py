"""Rule recover: pages that are unread or damaged are read again, and the best reading of each is kept."""

from pdfassay.ocr.records import Recovery
from pdfassay.runtime.job import Job


def run(job: Job) -> None:
    if job.settings.quality == "fast":
        job.write("recoveries", Recovery, [])
        return
    # OpenCV and the engines take longer to import than a fast run's whole stage.
    from pdfassay.ocr.recover import recoveries

    job.write("recoveries", Recovery, recoveries(job))
