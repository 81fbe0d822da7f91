"""Commands for a closer look: at extractors, at a page, at the installation."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import pdfassay
from pdfassay.cli.options import PATH, for_files, json_option, settings_options
from pdfassay.cli.output import finish, print_json, print_table, records, say
from pdfassay.errors import MissingToolError


@click.command()
@click.argument("file", type=PATH)
@settings_options
@json_option
def bench(file: Path, config: dict[str, Any], as_json: bool) -> None:
    """Score every available extractor, page by page."""
    frame = pdfassay.bench(file, **for_files(config))
    if as_json:
        print_json(records(frame))
    else:
        print_table(records(frame), list(frame.columns))


@click.command()
@click.argument("file", type=PATH)
@click.option("--page", type=click.IntRange(min=1), help="The PDF page, from 1.")
@click.option("--quote", help="Show this passage, wherever it stands.")
@click.option("-o", "--output", type=PATH, help="The PNG to write. Default: FILE-page-N.png in this folder.")
@settings_options
@json_option
def show(
    file: Path, page: int | None, quote: str | None, output: Path | None, config: dict[str, Any], as_json: bool
) -> None:
    """Draw one page or quote, with its boxes."""
    if page is None and quote is None:
        raise click.UsageError("Give --page, --quote or both.")
    if output and output.suffix.lower() != ".png":
        raise click.BadParameter("the name must end in .png.", param_hint="--output")
    view = pdfassay.show(file, page, quote, **for_files(config))
    output = output or Path(f"{file.stem}-page-{view.page}.png")
    view.image.save(output, "PNG")
    if as_json:
        print_json({"image": str(output), "page": view.page, "status": view.status, "reason": view.reason})
    else:
        say(f"Page {view.page}: {view.status}. {view.reason or ''}".rstrip())
        say(f"Wrote {output}")
    finish(view.status in ("verified", "GOOD", "EMPTY"))


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Check the programs, languages and optional packages."""
    from pdfassay.api.doctor import check_installation

    checks = [asdict(check) for check in check_installation()]
    if as_json:
        print_json(checks)
    else:
        print_table(checks, ["name", "status", "detail"])
    if missing := [check["name"] for check in checks if check["status"] == "missing"]:
        raise MissingToolError(f"Missing: {', '.join(missing)}.")
