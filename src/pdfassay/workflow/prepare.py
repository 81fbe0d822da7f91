"""Before any job runs: find the input, check that the run can succeed, and bring the stamps up to date."""

from pdfassay.audit.settings import AuditSettings
from pdfassay.errors import SettingsError
from pdfassay.inputs.conversions.discovery import conversions_by_shard
from pdfassay.runtime.code import code_hash
from pdfassay.runtime.corpus import Corpus, Source, describe_file, scan_corpus
from pdfassay.runtime.inventory import seed_inventory
from pdfassay.runtime.ledger import Ledger, written_files
from pdfassay.runtime.results import Results, text_file
from pdfassay.runtime.shards import shard_of
from pdfassay.runtime.stamps import Stamp, update_stamp
from pdfassay.section import Section
from pdfassay.settings import Settings
from pdfassay.workflow.jobs import shards_of
from pdfassay.workflow.reviews import reviews_by_shard
from pdfassay.workflow.stages import STAGES
from pdfassay.workflow.sweep import sweep_partial_files
from pdfassay.workflow.tools import tool_versions

# These say where and how a run happens, and change no result.
NOT_RECORDED = {"data", "results", "strict", "retry"}


def survey(settings: Settings) -> Corpus:
    """Find the input, and check the settings against it."""
    corpus = scan_corpus(settings.data, settings.results)
    if unknown := settings.text_modes.keys() - {source.document for source in corpus.sources}:
        raise SettingsError(f"Setting 'text_modes' names {min(unknown)!r}, which is not a document of the corpus.")
    _check_nothing_is_overwritten(settings, corpus)
    return corpus


def update_stamps(settings: Settings, corpus: Corpus) -> None:
    """Bring every job's stamp up to date. The caller holds the lock."""
    results = Results(settings.results)
    sweep_partial_files(results)
    seed_inventory(results)
    tools = tool_versions(settings, audits=bool(corpus.others["markdown"]))
    values = settings.model_dump(mode="json", exclude=NOT_RECORDED)
    conversions = conversions_by_shard(corpus.others["markdown"], corpus.sources, settings.shards)
    reviews = reviews_by_shard(corpus, settings)
    sources: dict[str, list[Source]] = {}
    for source in corpus.sources:
        sources.setdefault(shard_of(source.document, settings.shards), []).append(source)
    for stage in STAGES.values():
        audits = stage.audits_when_high and settings.quality == "high"
        sections: list[type[Section]] = [*stage.settings, *[AuditSettings] * audits]
        own_settings = {name: values[name] for part in sections for name in part.model_fields if name in values}
        own_tools = {name: tools[name] for name in stage.tools}
        for shard in shards_of(stage, settings):
            files = {name: corpus.others[name] for name in stage.inputs}
            if stage.sharded and "markdown" in files:
                files["markdown"] = [] if stage.audits_when_high and not audits else conversions.get(shard, [])
            listed = sources.get(shard, []) if stage.takes_sources else []
            reviewed = reviews.get(shard, []) if stage.takes_reviews else []
            stamp = Stamp(code_hash(stage.module), own_settings, own_tools, files, listed, reviewed)
            again = settings.retry or not Ledger(results, stage.name, shard).is_intact()
            update_stamp(results.stamp(stage.name, shard), stamp, force=again, scratch=results.scratch)


def _check_nothing_is_overwritten(settings: Settings, corpus: Corpus) -> None:
    results = Results(settings.results)
    if not results.ledgers.exists() and results.run.is_file() and b'"format_version"' in results.run.read_bytes():
        return  # Ours, but copied without its records.
    copies = [file.path.partition("/")[2] for file in corpus.others["anchors"]]
    wanted = {
        *(name for stage in STAGES.values() for name in stage.files),
        *(text_file(source.document) for source in corpus.sources),
        *(f"anchors/{name.rpartition('.')[0]}.{kind}" for name in copies for kind in ("csv", "json")),
    }
    for name in sorted(wanted - written_files(results)):
        if describe_file(results.root, name).size >= 0:
            raise SettingsError(
                f"The run would overwrite {results.root / name}, which it has no record of writing. "
                "Move that file, or choose another folder for the setting 'results'."
            )
