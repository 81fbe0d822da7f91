"""What a large corpus costs when little or nothing has changed, in bare starts of Snakemake."""

import subprocess
import sys
from itertools import cycle, islice

from evaluation.bench import Bench, NotMeasured
from evaluation.markdown import Table
from evaluation.timing import copy_pdfs, count_pages, seconds, time_run

DOCUMENTS = 10_000


def measure(bench: Bench) -> Table:
    single_pages = [pdf for pdf in bench.pdfs("tables").values() if count_pages(pdf) == 1]
    if not single_pages:
        raise NotMeasured("`tables` has no PDF of one page")
    small = sorted(single_pages, key=lambda pdf: pdf.stat().st_size)[:3]
    folder = bench.scratch("speed")
    copy_pdfs(list(islice(cycle(small), DOCUMENTS)), folder / "data" / "pdfs")
    times = {run: time_run(bench, folder, DOCUMENTS, "fast") for run in ("First run", "Nothing to do")}
    copy_pdfs(small[:1], folder / "data" / "pdfs", first=DOCUMENTS)
    times["One PDF added"] = time_run(bench, folder, DOCUMENTS + 1, "fast")
    start = seconds(subprocess.check_output, [sys.executable, "-m", "snakemake", "--version"])
    return [
        {f"{DOCUMENTS:,} one-page PDFs": run, "Seconds": f"{taken:.1f}", "Starts of Snakemake": f"{taken / start:.1f}"}
        for run, taken in times.items()
    ]
