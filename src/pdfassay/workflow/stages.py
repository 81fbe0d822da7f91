"""Every stage: its module, and what goes into its stamp. Its tables and its place in the graph are in its rule.

To add a stage, list it here after those that it reads, and give it a rule under workflow/rules/.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pdfassay.anchors.settings import AnchorSettings
from pdfassay.audit.settings import AuditSettings
from pdfassay.export.markdown.settings import ChunkSettings
from pdfassay.extract.settings import LayoutSettings
from pdfassay.layout.settings import StructureSettings
from pdfassay.ocr.settings import OcrSettings, RecoverySettings
from pdfassay.quality.settings import ScoringSettings
from pdfassay.report.settings import ReportSettings
from pdfassay.runtime.results import WHOLE_CORPUS, markdown_file, text_file
from pdfassay.runtime.shards import shard_names
from pdfassay.section import Section
from pdfassay.settings import Settings
from pdfassay.settings.run import EffortSettings, LimitSettings

# These say where and how a run happens, and change no result.
NOT_RECORDED = {"data", "results", "strict", "retry", "allow_missing"}


@dataclass(frozen=True, slots=True)
class ByDocument:
    """Of a stage that treats each document by itself, so that it need only redo those that have changed."""

    serves: Callable[[str], str] | None = None  # names the file that it writes for a document
    # What OCR makes of a file can differ between runs, as when an engine has timed out.
    follows: tuple[tuple[str, str], ...] = (("recover", "recoveries"),)


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    module: str  # it has a function run(job), and may have log_results(job)
    settings: tuple[type[Section], ...] = ()
    inputs: tuple[str, ...] = ()  # keys of Corpus.others
    tools: tuple[str, ...] = ()  # keys of tool_versions
    takes_sources: bool = False  # its stamp lists the shard's documents
    takes_reviews: bool = False  # and the user's reviews and corrections of them
    sharded: bool = True
    # Such a stage runs in the caller's thread and hands tasks to job.workers. Any other is one task in a worker.
    fans_out: bool = False
    tasks: str | None = None  # the module that workers should load first, if not its own
    by_document: ByDocument | None = None
    is_urgent: bool = False  # OCR waits for it. Other short jobs go last, to fill the gaps beside long pages.
    audits_when_high: bool = False  # Only in quality=high does it read conversions and the audit's settings.

    def shards(self, settings: Settings) -> list[str]:
        return shard_names(settings.shards) if self.sharded else [WHOLE_CORPUS]

    def own_settings(self, settings: Settings) -> dict[str, Any]:
        """The settings that can change the stage's result."""
        sections = list(self.settings)
        if self.audits_when_high and settings.quality == "high":
            sections.append(AuditSettings)
        names = {name for section in sections for name in section.model_fields}
        return settings.model_dump(mode="json", include=names - NOT_RECORDED)


_IN_ORDER = (
    Stage(
        "extract",
        "pdfassay.extract.stage",
        settings=(EffortSettings, LayoutSettings, LimitSettings),
        tools=("pdftotext", "passwords"),
        takes_sources=True,
        tasks="pdfassay.extract.parts",
        fans_out=True,
    ),
    Stage(
        "score_noise",
        "pdfassay.quality.stage",
        settings=(ScoringSettings,),
        inputs=("wordlists",),
        by_document=ByDocument(follows=()),
        is_urgent=True,
    ),
    Stage(
        "recover",
        "pdfassay.ocr.stage",
        settings=(EffortSettings, ScoringSettings, OcrSettings, RecoverySettings, LimitSettings),
        inputs=("wordlists", "markdown"),
        tools=("readers",),
        audits_when_high=True,
        fans_out=True,
    ),
    Stage(
        "mark_pages",
        "pdfassay.export.mark_pages",
        settings=(StructureSettings, ScoringSettings),
        inputs=("wordlists",),
        takes_reviews=True,
        by_document=ByDocument(text_file),
    ),
    Stage("check_page_counts", "pdfassay.extract.check_page_counts", settings=(LimitSettings,), tools=("pdfinfo",)),
    Stage(
        "write_markdown",
        "pdfassay.export.markdown.stage",
        settings=(ChunkSettings,),
        by_document=ByDocument(markdown_file),
    ),
    Stage("line_lengths", "pdfassay.layout.measure_lines", by_document=ByDocument()),
    Stage("count_traps", "pdfassay.export.traps", by_document=ByDocument()),
    Stage(
        "verify_anchors",
        "pdfassay.anchors.stage",
        settings=(EffortSettings, AnchorSettings, OcrSettings, LimitSettings),
        inputs=("anchors",),
        tools=("readers",),
        sharded=False,
        fans_out=True,
    ),
    Stage(
        "audit_markdown",
        "pdfassay.audit.stage",
        settings=(EffortSettings, AuditSettings, OcrSettings, LimitSettings),
        inputs=("markdown", "wordlists"),
        tools=("readers", "embeddings"),
        fans_out=True,
    ),
    Stage("rank_converters", "pdfassay.audit.rank_converters", settings=(AuditSettings,), sharded=False),
    Stage(
        "publish",
        "pdfassay.export.publish",
        settings=(Settings,),  # It records them all.
        inputs=("anchors", "markdown", "wordlists", "reviews", "corrections", "hazards"),
        tools=("pdfinfo", "pdftotext", "readers", "embeddings"),
        sharded=False,
    ),
    Stage("write_chunks", "pdfassay.export.write_chunks", sharded=False),
    Stage("write_index", "pdfassay.export.index", inputs=("hazards",), sharded=False),
    Stage(
        "render_report",
        "pdfassay.report.stage",
        settings=(EffortSettings, ReportSettings, LimitSettings),
        sharded=False,
        fans_out=True,
    ),
)

STAGES = {stage.name: stage for stage in _IN_ORDER}
