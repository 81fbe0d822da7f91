"""The command that serves a results folder to an agent."""

from importlib.util import find_spec
from pathlib import Path

import click

import pdfassay
from pdfassay.cli.options import PATH
from pdfassay.errors import MissingToolError


@click.command()
@click.argument("results", type=PATH, default="results")
def mcp(results: Path) -> None:
    """Offer a results folder to an agent, over the Model Context Protocol."""
    if not find_spec("mcp"):
        raise MissingToolError('pdfassay mcp needs the MCP SDK. In a clone of pdfassay: pip install ".[mcp]"')
    from pdfassay.api.mcp_server import make_server

    make_server(pdfassay.open_results(results)).run("stdio")
