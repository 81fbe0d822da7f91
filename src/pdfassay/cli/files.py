"""Commands for single files."""

from collections import Counter, defaultdict
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import pdfassay
from pdfassay.cli.options import PATH, for_files, json_option, settings_options
from pdfassay.cli.output import Record, finish, print_json, print_table, records, say


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH)
@settings_options
@json_option
def analyze(files: tuple[Path, ...], config: dict[str, Any], as_json: bool) -> None:
    """Triage PDFs or text files, page by page."""
    analysis = pdfassay.analyze(files, **for_files(config))
    documents, pages, damage = map(records, (analysis.documents, analysis.pages.drop(columns="text"), analysis.damage))
    if as_json:
        print_json({"documents": documents, "pages": pages, "damage": damage})
    else:
        _print_analysis(documents, pages, damage)
    failed = any(row["status"] != "ok" or row["page_count_ok"] is False for row in documents)
    finish(not failed and not any(row["quarantined"] for row in pages))


def _print_analysis(documents: list[dict[str, Any]], pages: list[dict[str, Any]], damage: list[dict[str, Any]]) -> None:
    kinds: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for found in damage:
        kinds[found["document"], found["page"]][found["kind"]] += 1
    by_document: dict[str, list[Record]] = defaultdict(list)
    for page in pages:
        located = [f"{kind} ({count})" for kind, count in kinds[page["document"], page["page"]].items()]
        notes = [page["reasons"], *located, page["unchecked"] and f"unchecked: {page['unchecked']}"]
        by_document[page["document"]].append(page | {"notes": "; ".join(filter(None, notes))})
    for document in documents:
        if document["status"] != "ok":
            say(f"{document['file']}: {document['status']}. {document['error']}", bold=True)
        else:
            confidence = "unmeasured" if document["confidence"] is None else f"{document['confidence']:.0f}"
            totals = f"pages {document['pages']}, quarantined {document['quarantined_pages']}, confidence {confidence}"
            say(f"{document['file']}: {totals}. {document['page_count_error'] or ''}".rstrip(), bold=True)
        if rows := by_document[document["document"]]:
            print_table(
                rows, ["page", "quality", "confidence", "est_word_error", "quarantined", "source", "words", "notes"]
            )
        say()


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, help="Write the text here instead of printing it.")
@click.option("--markdown", is_flag=True, help="Give Markdown, with headings and tables, in place of plain text.")
@settings_options
@json_option
def extract(file: Path, output: Path | None, markdown: bool, config: dict[str, Any], as_json: bool) -> None:
    """Print one file's page-marked text."""
    from pdfassay.export.markdown.document import join_markdown
    from pdfassay.export.summary import page_ranges
    from pdfassay.text.markers import join_pages

    if output and output.exists() and file.exists() and output.samefile(file):
        raise click.BadParameter("that is the input file.", param_hint="--output")
    pages = pdfassay.extract(file, **for_files(config))
    whole = join_markdown([page.markdown for page in pages]) if markdown else join_pages(page.text for page in pages)
    text = whole.encode()
    if output:
        output.write_bytes(text)
    if as_json:
        print_json([asdict(page) for page in pages])
    elif not output:
        click.echo(text, nl=False)
    if damaged := [page.page for page in pages if not page.quarantined and any(one.first_line for one in page.damage)]:
        say(f"Doubtful in places, as --markdown and --json show: page {page_ranges(damaged)}", err=True)
    if quarantined := [page.page for page in pages if page.quarantined]:
        say(f"Quarantined, not to be trusted: page {page_ranges(quarantined)}", err=True)
    finish(not quarantined)


@click.command()
@click.argument("pdf", type=PATH)
@click.argument("markdown", type=PATH)
@settings_options
@json_option
def audit(pdf: Path, markdown: Path, config: dict[str, Any], as_json: bool) -> None:
    """Audit one conversion for inventions and omissions."""
    result = pdfassay.audit_conversion(pdf, markdown, **for_files(config))
    pages, findings = records(result.pages), records(result.findings)
    if as_json:
        print_json({"pages": pages, "findings": findings})
    else:
        print_table(pages, ["page", "status", "recall", "precision", "reason", "unchecked"])
        for found in findings:
            line = f", Markdown line {found['markdown_line']}" if found["markdown_line"] else ""
            say()
            say(f"Page {found['page']}{line}: {found['kind']} ({found['severity']})", bold=True)
            say(f"  page:     {found['source_text'] or '-'}")
            say(f"  Markdown: {found['markdown_text'] or '-'}")
    finish(bool(pages) and all(row["status"] == "Pass" for row in pages))


@click.command()
@click.option("--clear", is_flag=True, help="Delete it all.")
@json_option
def cache(clear: bool, as_json: bool) -> None:
    """Show or clear the cache of the commands for single files."""
    folder, documents, size = pdfassay.user_cache(clear)
    if as_json:
        print_json({"folder": folder and str(folder), "documents": documents, "bytes": size})
    elif folder is None:
        say("The cache is turned off by PDFASSAY_CACHE.")
    else:
        say(f"{folder} {'held' if clear else 'holds'} {size / 2**20:,.1f} MB, for {documents:,} documents.")
