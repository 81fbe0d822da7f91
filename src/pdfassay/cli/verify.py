"""The command that verifies anchors, against single files or a results folder."""

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import pdfassay
from pdfassay.cli.options import PATH, for_files, json_option, settings_options
from pdfassay.cli.output import Record, finish, print_json, print_table, records, say

if TYPE_CHECKING:
    from pdfassay.inputs.anchors import Anchor

LONGEST_LINE = 1 << 20  # bytes


@click.command()
@click.argument("anchors", type=click.Path(path_type=Path, allow_dash=True))
@click.argument("files", nargs=-1, type=PATH)
@click.option("--results", type=PATH, help="Verify against this finished run, with its settings and reviews.")
@settings_options
@json_option
def verify(anchors: Path, files: tuple[Path, ...], results: Path | None, config: dict[str, Any], as_json: bool) -> None:
    """Verify anchors against PDFs, text files or a results folder.

    With --results, ANCHORS may be - for JSON lines on standard input. Each is answered at once, on one line.
    """
    if bool(files) == bool(results):
        raise click.UsageError("Name either the documents or a results folder, with --results.")
    options = click.get_current_context().params
    if results and any(options[name] for name in ("quality", "assignments", "configfile")):
        raise click.UsageError("--results takes its settings from the run, and no others.")
    if results:
        finish(_verify_in_results(anchors, results, as_json))
    elif str(anchors) == "-":
        raise click.UsageError("Anchors on standard input need --results.")
    else:
        finish(_verify_in_files(anchors, files, config, as_json))


def _verify_in_files(anchors: Path, files: tuple[Path, ...], config: dict[str, Any], as_json: bool) -> bool:
    verification = pdfassay.verify_anchors(anchors, files, **for_files(config))
    checks, figures = records(verification.anchors), records(verification.figures)
    if as_json:
        print_json({"anchors": checks, "figures": figures})
    else:
        _print_checks(checks)
        if unusable := [row for row in figures if not row["usable"] and row["second_occurrence"] is not None]:
            say()
            say("Figures that are not usable:")
            print_table(unusable, ["id", "figure", "image_reading", "reason"])
    return bool(checks) and all(row["status"] == "verified" for row in checks)


def _verify_in_results(path: Path, results: Path, as_json: bool) -> bool:
    from pdfassay.api.scratch import existing
    from pdfassay.inputs.anchors import read_anchor_file

    is_piped = str(path) == "-"
    anchors = _standard_input() if is_piped else read_anchor_file(existing(path), path.name).anchors
    opened, statuses, waiting = pdfassay.open_results(results), set(), []
    for number, anchor in enumerate(anchors, 1):
        row = asdict(opened.verify_anchors([anchor])[0]) | {"anchor_number": number}
        statuses.add(row["status"])
        if as_json:
            click.echo(json.dumps(row, allow_nan=False))
        elif is_piped:
            cells = (row["id"], row["status"], row["document"], row["found_page"], _notes(row))
            say("  ".join(str(cell or "-") for cell in cells))
        else:
            waiting.append(row)
    if waiting:
        _print_checks(waiting)
    return statuses == {"verified"}


def _standard_input() -> Iterator["Anchor"]:
    """An anchor for each line that is not blank. One that cannot be understood is an anchor with a problem."""
    from pdfassay.inputs.anchors import anchors_from_records
    from pdfassay.inputs.sheets import json_line

    stream, numbers = sys.stdin.buffer, count(1)
    while line := stream.readline(LONGEST_LINE):
        record: object
        if len(line) == LONGEST_LINE and not line.endswith(b"\n"):
            record = ValueError(f"the line is longer than {LONGEST_LINE:,} bytes")
            while line and not line.endswith(b"\n"):
                line = stream.readline(LONGEST_LINE)
        elif not line.strip():
            continue
        else:
            try:
                record = json_line(line.decode("utf-8-sig"))
            except UnicodeDecodeError:
                record = ValueError("the line is not UTF-8")
        yield from anchors_from_records([record], {}, next(numbers))


def _print_checks(checks: Iterable[Record]) -> None:
    rows = ({**row, "notes": _notes(row)} for row in checks)
    print_table(rows, ["id", "status", "document", "page", "found_page", "notes"])


def _notes(row: Record) -> str:
    notes = {"": row["reason"], "Nearest: ": row["suggestion"], "Unchecked: ": row["unchecked"]}
    return " ".join(lead + note for lead, note in notes.items() if note)
