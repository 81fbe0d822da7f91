"""The command that serves the report live."""

import signal
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from pdfassay.cli.options import PATH
from pdfassay.cli.output import say


@click.command()
@click.argument("results", type=PATH, default="results")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port on 127.0.0.1. Default: a free one.")
@click.option("--cores", type=click.IntRange(min=1), help="For bringing the results up to date. Default: all.")
def serve(results: Path, port: int, cores: int | None) -> None:
    """Serve the report, to see, settle and correct any page."""
    # Imported here, so that no other command waits for the web framework.
    from pdfassay.server.serving import run_workflow, serving
    from pdfassay.server.session import open_session

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with open_session(results, partial(run_workflow, cores=str(cores or "all"))) as session:
        with serving(session, port) as address, suppress(KeyboardInterrupt):
            say(f"The report is at {address}")
            say(f"Decisions are saved in {session.decisions.edition.settings.data}. Stop with Ctrl-C.")
            threading.Event().wait()
        if session.is_pending:
            say("Your last decisions are saved. The next run, or the next pdfassay serve, applies them.")
