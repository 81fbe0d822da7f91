"""Every stage: what it reads, what it writes, and where it runs."""

from dataclasses import dataclass

from pdfassay.anchors.settings import AnchorSettings
from pdfassay.audit.settings import AuditSettings
from pdfassay.extract.settings import LayoutSettings
from pdfassay.layout.settings import StructureSettings
from pdfassay.ocr.settings import OcrSettings, RecoverySettings
from pdfassay.quality.settings import ScoringSettings
from pdfassay.report.settings import ReportSettings
from pdfassay.section import Section
from pdfassay.settings import Settings
from pdfassay.settings.run import EffortSettings, LimitSettings


@dataclass(frozen=True, slots=True)
class Stage:
    name: str
    module: str  # it has a function run(job)
    after: tuple[str, ...] = ()  # the stages whose tables it reads
    tables: tuple[str, ...] = ()  # its own, under stages/<name>/
    files: tuple[str, ...] = ()  # further outputs with fixed names, relative to the results folder
    settings: tuple[type[Section], ...] = ()
    inputs: tuple[str, ...] = ()  # keys of Corpus.others
    tools: tuple[str, ...] = ()  # keys of tool_versions
    takes_sources: bool = False  # its stamp lists the shard's documents
    takes_reviews: bool = False  # and the user's reviews of them
    sharded: bool = True
    # Such a stage runs in the caller's thread and hands tasks to job.workers. Any other is one task in a worker.
    fans_out: bool = False
    tasks: str | None = None  # the module that workers should load first, if not its own
    audits_when_high: bool = False  # Only in quality=high does it read conversions and the audit's settings.


# Published tables: the stage and table each is gathered from. `documents` is joined with its page counts.
PUBLISHED = {
    "documents": ("mark_pages", "documents"),
    "pages": ("mark_pages", "page_rows"),
    "damage": ("mark_pages", "damage"),
    "reviews": ("mark_pages", "reviews"),
    "line_lengths": ("line_lengths", "line_lengths"),
    "traps": ("count_traps", "traps"),
    "anchors": ("verify_anchors", "anchors"),
    "figures": ("verify_anchors", "figures"),
    "audit_pages": ("audit_markdown", "audit_pages"),
    "audit_findings": ("audit_markdown", "audit_findings"),
    "audit_documents": ("rank_converters", "audit_documents"),
    "converters": ("rank_converters", "converters"),
}

_IN_ORDER = (
    Stage(
        "extract",
        "pdfassay.extract.stage",
        tables=("documents", "pages"),
        settings=(LayoutSettings, LimitSettings),
        tools=("pdftotext", "passwords"),
        takes_sources=True,
        tasks="pdfassay.extract.parts",
        fans_out=True,
    ),
    Stage(
        "score_noise",
        "pdfassay.quality.stage",
        ("extract",),
        ("scores",),
        settings=(ScoringSettings,),
        inputs=("wordlists",),
    ),
    Stage(
        "recover",
        "pdfassay.ocr.stage",
        ("extract", "score_noise"),
        ("recoveries",),
        settings=(EffortSettings, ScoringSettings, OcrSettings, RecoverySettings, LimitSettings),
        inputs=("wordlists", "markdown"),
        tools=("readers",),
        audits_when_high=True,
        fans_out=True,
    ),
    Stage(
        "mark_pages",
        "pdfassay.export.mark_pages",
        ("extract", "score_noise", "recover"),
        ("pages", "page_rows", "damage", "reviews", "documents"),
        settings=(StructureSettings, ScoringSettings),
        takes_reviews=True,
    ),
    Stage(
        "check_page_counts",
        "pdfassay.extract.check_page_counts",
        ("extract", "mark_pages"),
        ("counts",),
        settings=(LimitSettings,),
        tools=("pdfinfo",),
    ),
    Stage("line_lengths", "pdfassay.layout.measure_lines", ("mark_pages",), ("line_lengths", "peaks")),
    Stage("count_traps", "pdfassay.export.count_traps", ("extract", "mark_pages"), ("traps",)),
    Stage(
        "verify_anchors",
        "pdfassay.anchors.stage",
        ("extract", "mark_pages"),
        ("anchors", "figures"),
        settings=(EffortSettings, AnchorSettings, OcrSettings, LimitSettings),
        inputs=("anchors",),
        tools=("readers",),
        sharded=False,
        fans_out=True,
    ),
    Stage(
        "audit_markdown",
        "pdfassay.audit.stage",
        ("extract", "mark_pages"),
        ("audit_pages", "audit_findings"),
        settings=(EffortSettings, AuditSettings, OcrSettings, LimitSettings),
        inputs=("markdown", "wordlists"),
        tools=("readers", "embeddings"),
        fans_out=True,
    ),
    Stage(
        "rank_converters",
        "pdfassay.audit.rank_converters",
        ("audit_markdown",),
        ("audit_documents", "converters"),
        settings=(AuditSettings,),
        sharded=False,
    ),
    Stage(
        "publish",
        "pdfassay.export.publish",
        ("extract", "check_page_counts", *dict.fromkeys(stage for stage, _ in PUBLISHED.values())),
        files=(
            *(f"tables/{name}.{kind}" for name in PUBLISHED for kind in ("parquet", "csv")),
            "summary.json",
            "run.json",
        ),
        settings=(Settings,),  # It records them all.
        inputs=("anchors", "markdown", "wordlists", "reviews", "hazards"),
        tools=("pdfinfo", "pdftotext", "readers", "embeddings"),
        sharded=False,
    ),
    Stage(
        "write_index",
        "pdfassay.export.write_index",
        ("publish",),
        files=("text/INDEX.md",),
        inputs=("hazards",),
        sharded=False,
    ),
    Stage(
        "render_report",
        "pdfassay.report.stage",
        ("extract", "mark_pages", "publish"),
        files=("report/index.html",),
        settings=(EffortSettings, ReportSettings, LimitSettings),
        sharded=False,
        fans_out=True,
    ),
)

STAGES = {stage.name: stage for stage in _IN_ORDER}
