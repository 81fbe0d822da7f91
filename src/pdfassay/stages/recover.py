"""Rule recover: pages that are unread or damaged are read again, and the best reading of each is kept."""

from pdfassay.pipeline.job import Job
from pdfassay.records.recovery import Recovery


def run(job: Job) -> None:
    if job.settings.quality == "fast":
        job.write("recoveries", Recovery, [])
        return
    from pdfassay.stages.ocr.recovering import recoveries

    job.write("recoveries", Recovery, recoveries(job))
