"""The pdfassay command."""

import sys
from typing import Any

import click

from pdfassay.cli import corpus, files, inspect, verify
from pdfassay.errors import PdfassayError
from pdfassay.text.terminal import plain_lines

INTERRUPTED = 130

EXIT_CODES = """\b
Exit codes:
  0    done, and everything passed
  1    done, but something did not pass (for run, only with strict)
  2    bad usage, setting or input
  3    a program or optional package is missing
  4    another run holds the results folder
  5    the work did not finish
  130  interrupted
"""


class Commands(click.Group):
    """Turns our errors into a message and an exit code."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PdfassayError as error:
            click.echo(f"Error: {plain_lines(str(error))}", err=True)
            sys.exit(error.exit_code)
        except BrokenPipeError:
            raise  # Click ends quietly, as `| head` expects.
        except OSError as error:
            click.echo(f"Error: {plain_lines(str(error))}", err=True)
            sys.exit(5)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)


@click.group(
    cls=Commands,
    commands=[
        corpus.run,
        corpus.init,
        corpus.diff,
        corpus.clean,
        files.analyze,
        files.extract,
        verify.verify,
        files.audit,
        inspect.bench,
        inspect.show,
        corpus.serve,
        corpus.mcp,
        files.cache,
        inspect.doctor,
    ],
    epilog=EXIT_CODES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pdfassay")
def main() -> None:
    """Turn PDF reports into page-marked text, and say which pages, numbers and quotes can be trusted."""
