"""Starting Snakemake on our workflow from any folder."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from pdfassay import bundle
from pdfassay.errors import RunError
from pdfassay.export.records import Summary
from pdfassay.runtime.lock import lock_results
from pdfassay.runtime.results import Results
from pdfassay.settings import Settings, load_settings
from pdfassay.workflow.outcome import read_summary
from pdfassay.workflow.prepare import survey
from pdfassay.workflow.reviews import reviews_by_shard
from pdfassay.workflow.tools import tool_versions


def check_ready(settings: Settings) -> None:
    """Raise what the workflow would, as errors of our own with their exit codes."""
    corpus = survey(settings)
    tool_versions(settings, audits=bool(corpus.others["markdown"]))
    reviews_by_shard(corpus, settings)
    lock_results(Results(settings.results)).close()


def launch(config: Mapping[str, object], cores: str, options: Sequence[str]) -> tuple[Settings, Summary | None]:
    """`options` are Snakemake's. There is no summary where they asked for less than a whole run."""
    from snakemake.cli import args_to_api, parse_args, parse_config

    ours = ["--snakefile", bundle.snakefile(), "--workflow-profile", str(bundle.profile("default"))]
    parser, arguments = parse_args([*ours, "--cores", cores, *options])
    settings = load_settings({**config, **parse_config(arguments.config)})
    check_ready(settings)
    results = Results(settings.results.absolute())
    here = Path.cwd()
    # Snakemake keeps its logs in the working folder, and nothing may be written under data.
    if here.is_relative_to(settings.data.resolve()) or not os.access(here, os.W_OK):
        arguments.directory = arguments.directory or results.private
    resolved = settings.model_copy(update={"data": settings.data.absolute(), "results": results.root, "strict": False})
    # In the results folder, where the jobs of a cluster can read it.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".json", dir=results.scratch) as file:
        file.write(resolved.model_dump_json())
        file.flush()
        arguments.config, arguments.configfile = None, [Path(file.name)]
        if not args_to_api(arguments, parser):
            raise RunError("The workflow did not finish. Its messages above say why. Run it again to go on.")
    partial = arguments.dryrun or arguments.targets or arguments.until or not results.summary.exists()
    return settings, None if partial else read_summary(results)
