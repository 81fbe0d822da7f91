import json

import pyarrow as pa
import pytest
from pdfs import write_pdf

from pdfassay.runtime.results import Results
from pdfassay.settings import load_settings
from pdfassay.workflow.jobs import run_job
from pdfassay.workflow.prepare import survey


def test_a_stage_file_that_decays_unnoticed_is_stale_once_a_job_has_failed(project):
    write_pdf(project.pdfs / "a.pdf")
    project.run_here()
    settings = load_settings({"data": project.data, "results": project.results, "quality": "fast", "shards": 1})
    results = Results(project.results)
    table, ledger = results.stage_table("extract", "pages", "1-of-1"), results.ledgers / "extract" / "1-of-1.json"
    run_job("extract", "1-of-1", settings, 1, [table])
    # A failing disk changes the content and leaves the ctime, so the ledger is given the new one.
    table.write_bytes(bytes(table.stat().st_size))
    signatures = json.loads(ledger.read_text())
    signatures[results.name_of(table)][1] = table.stat().st_ctime_ns
    ledger.write_text(json.dumps(signatures))
    assert not survey(settings).new_stamps

    with pytest.raises(pa.ArrowInvalid):
        run_job("score_noise", "1-of-1", settings, 1)

    assert {path.parts[-3] for path in survey(settings).new_stamps} == {"extract", "score_noise"}
