"""Commands for a whole corpus."""

import signal
import threading
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

import pdfassay
from pdfassay.cli.options import PATH, json_option, settings_options
from pdfassay.cli.output import finish, print_json, print_table, records, say
from pdfassay.errors import MissingToolError


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
@click.option("--results", type=PATH, help="Where to write. Default: results.")
@click.option("--cores", metavar="N", default="all", show_default=True)
@click.option("--strict", is_flag=True, help="Exit with 1 if the summary names a failure.")
@settings_options
@json_option
def run(
    data: Path,
    options: tuple[str, ...],
    results: Path | None,
    cores: str,
    strict: bool,
    config: dict[str, Any],
    as_json: bool,
) -> None:
    """Run the workflow on a corpus or a plain folder of PDFs.

    Further OPTIONS go to Snakemake, such as --dry-run or --profile slurm.
    """
    from pdfassay.workflow.launch import launch

    if cores != "all" and not (cores.isdecimal() and int(cores)):
        raise click.BadParameter(f"{cores!r} is neither a number from 1 nor 'all'.", param_hint="--cores")
    config |= {"data": data} | ({"results": results} if results else {}) | ({"strict": True} if strict else {})
    outcome = launch(config, cores, options)
    if as_json:
        print_json(outcome.summary and asdict(outcome.summary))
    finish(outcome.passed)


@click.command()
@click.argument("results", type=PATH, default="results")
@click.option("--delete", is_flag=True, help="Delete them. Without this, nothing is changed.")
@json_option
def clean(results: Path, delete: bool, as_json: bool) -> None:
    """List the cached readings and text kept for removed documents."""
    leftovers = pdfassay.clean(results, delete=delete)
    rows = list(map(asdict, leftovers))
    if as_json:
        print_json(rows)
    elif leftovers:
        print_table(rows, ["document", "bytes", "path"])
        size = f"{sum(leftover.bytes for leftover in leftovers) / 2**20:,.1f} MB"
        say(f"Freed {size}." if delete else f"Add --delete to free {size}.")
    else:
        say("Nothing to free.")


@click.command()
@click.argument("folder", type=PATH, default=".")
@json_option
def init(folder: Path, as_json: bool) -> None:
    """Start a project: data folders, settings and a Snakefile."""
    from pdfassay.api.project import start_project

    written, kept = start_project(folder)
    if as_json:
        print_json({"written": written, "kept": kept})
        return
    for heading, names in (("Wrote", written), ("Kept your", kept)):
        for name in names:
            say(f"{heading} {folder / name}")
    say(f"Put PDFs in {folder / 'data' / 'pdfs'}, then run `snakemake --cores 8` in {folder}.")


@click.command()
@click.argument("old", type=PATH)
@click.argument("new", type=PATH)
@json_option
def diff(old: Path, new: Path, as_json: bool) -> None:
    """List what changed between two results folders."""
    frame = pdfassay.diff(old, new)
    changes = records(frame)
    if as_json:
        print_json(changes)
    elif changes:
        print_table(changes, list(frame.columns))
    else:
        say("No change.")
    finish(not changes)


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


@click.command()
@click.argument("results", type=PATH, default="results")
def mcp(results: Path) -> None:
    """Offer a results folder to an agent, over MCP."""
    if not find_spec("mcp"):
        raise MissingToolError('pdfassay mcp needs the MCP SDK. In a clone of pdfassay: pip install ".[mcp]"')
    from pdfassay.api.mcp_server import make_server

    make_server(pdfassay.open_results(results)).run("stdio")
