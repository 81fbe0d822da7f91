"""Running the workflow on a corpus."""

from os import PathLike
from pathlib import Path

from pdfassay.errors import RunError
from pdfassay.runtime.summary import Summary
from pdfassay.workflow.launch import launch


def run(
    data: str | PathLike[str], results: str | PathLike[str] = "results", cores: int | None = None, **settings: object
) -> Summary:
    """Bring `results` up to date. Raises RunError if the workflow stops, or if strict is on and anything failed."""
    outcome = launch({**settings, "data": Path(data), "results": Path(results)}, str(cores or "all"))
    if outcome.summary is None:
        raise RunError("The workflow did not finish. See its messages on standard error.")
    if not outcome.passed:
        raise RunError("Strict is on and something failed. See the summary on standard error.")
    return outcome.summary
