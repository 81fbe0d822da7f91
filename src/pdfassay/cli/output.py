"""Printing tables and JSON."""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from pdfassay.text.terminal import plain

if TYPE_CHECKING:
    import pandas as pd

Record = Mapping[str, Any]

GOOD, DOUBTFUL = ("GOOD", "verified", "Pass", "ok"), ("EMPTY", "Review", "Skipped", "wrong_page", "optional")
VERDICT_COLUMNS = ("quality", "status", "severity")


def records(frame: "pd.DataFrame") -> list[dict[str, Any]]:
    """With None for every missing value."""
    import pyarrow as pa

    return list(pa.Table.from_pandas(frame, preserve_index=False).to_pylist())


def print_json(content: object) -> None:
    click.echo(json.dumps(content, indent=1, allow_nan=False))


def say(text: str = "", *, bold: bool = False, err: bool = False) -> None:
    click.secho(plain(text), bold=bold or None, err=err)


def print_table(rows: Iterable[Record], columns: Sequence[str]) -> None:
    """One line for each row, so that grep works. The last column is never cut."""
    cells = [[_cell(name, row.get(name)) for name in columns] for row in rows]
    widths = [max(map(len, column)) for column in zip(columns, *cells, strict=True)]
    widths[-1] = 0
    click.secho("  ".join(map(str.ljust, columns, widths)), bold=True)
    for line in cells:
        click.echo("  ".join(map(_styled, columns, line, widths)).rstrip())


def finish(passed: bool) -> None:
    sys.exit(0 if passed else 1)


def _cell(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.0f}" if "confidence" in name else f"{value:.3f}"
    return "-" if value is None else plain(str(value))


def _styled(name: str, text: str, width: int) -> str:
    colour = "green" if text in GOOD else "yellow" if text in DOUBTFUL else "red"
    return click.style(text.ljust(width), fg=colour) if name in VERDICT_COLUMNS else text.ljust(width)
