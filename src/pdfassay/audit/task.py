"""The task of auditing one document's conversions. It runs in a worker."""

from functools import cache
from pathlib import Path

from pdfassay.audit import ada
from pdfassay.audit.document import audit_document
from pdfassay.audit.judging.meaning import Embed
from pdfassay.audit.reasons import AuditReason
from pdfassay.audit.records import AuditFinding, AuditPage, AuditStatus, Finding, Verdict
from pdfassay.audit.reference import Reference
from pdfassay.audit.references import make_references
from pdfassay.engines.embeddings import load_embedder
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.discovery import Conversion
from pdfassay.inputs.conversions.files import read_sections
from pdfassay.inputs.sheets import read_text
from pdfassay.page.model import Reading
from pdfassay.page.reasons import REASON_SEPARATOR
from pdfassay.page.served import ServedPage
from pdfassay.runtime.cache import key_of
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.documents import Document
from pdfassay.runtime.job import Job
from pdfassay.text.shingles import ShingleIndex

_MEGABYTE = 1 << 20
_WHY_NO_OCR = "audit_force_ocr needs OCR, and quality=fast runs none. Change one of the two."
_REPORT_ENDING = "_final_report.json"
_STEM_BYTES = 255 - len(_REPORT_ENDING)


def audit_conversions(
    job: Job,
    document: Document,
    pages: list[ServedPage],
    files: list[Conversion],
    forced: dict[int, Reading | None],
) -> tuple[list[AuditPage], list[AuditFinding]]:
    conversions = [file for file in files if file.role == "conversion"]
    try:
        references = make_references(job, document, pages, forced | _supplied_ocr(job, files))
    except InputError as error:
        return [
            row
            for one in conversions
            for row in unaudited(one, len(pages), "Skipped", AuditReason.UNREADABLE_REFERENCE, str(error))
        ], []
    shingles, embed = ShingleIndex([reference.keyed for reference in references]), _embedder(job)
    rows, findings = [], []
    for conversion in conversions:
        suffix = Path(conversion.file.path).suffix
        try:
            sections = read_sections(_read(job, conversion), suffix, job.settings.max_markdown_nesting, len(pages))
            verdicts = list(audit_document(sections, references, job.settings, embed, shingles))
        except InputError as error:
            rows += unaudited(conversion, len(pages), "Fail", AuditReason.UNREADABLE_CONVERSION, str(error))
            continue
        for verdict in verdicts:
            if verdict.reason == AuditReason.NO_REFERENCE and verdict.page in forced and job.settings.quality == "fast":
                verdict.reason = AuditReason.OCR_IS_OFF
        rows += [_page_row(conversion, verdict, references) for verdict in verdicts]
        findings += [_finding_row(conversion, verdict.page, one) for verdict in verdicts for one in verdict.findings]
        report = ada.final_report(verdicts, references, job.settings.audit_image_ratio)
        job.write_file(_report_name(conversion), report)
    return rows, findings


def unaudited(
    conversion: Conversion, pages: int | None, status: AuditStatus, reason: AuditReason, error: str | None = None
) -> list[AuditPage]:
    """One row for each page or, without pages, one for the file."""
    numbers = list(range(1, pages + 1)) if pages else [None]
    file, error = storable(conversion.file.path), error and storable(error)
    return [
        AuditPage(
            conversion.converter,
            conversion.document,
            page,
            status,
            reason,
            file=file,
            error=error,
            harm=1 if status == "Fail" else None,
        )
        for page in numbers
    ]


def _report_name(conversion: Conversion) -> str:
    """A name too long to take the ending keeps its start and gets a hash."""
    folder, slash, stem = conversion.document.rpartition("/")
    if len(stem.encode()) > _STEM_BYTES:
        stem = f"{stem.encode()[: _STEM_BYTES - 9].decode(errors='ignore')}~{key_of(stem)[:8]}"
    return f"audit/{conversion.converter}/{folder}{slash}{stem}{_REPORT_ENDING}"


def _supplied_ocr(job: Job, files: list[Conversion]) -> dict[int, Reading]:
    readings: dict[int, Reading] = {}
    for file in files:
        if file.role == "ocr":
            try:
                readings |= ada.read_ocr(_read(job, file))
            except InputError as error:
                raise InputError(f"{storable(file.file.path)}: {error}") from error
    return readings


def _read(job: Job, conversion: Conversion) -> str:
    limit = job.settings.max_markdown_mb
    if conversion.file.size > limit * _MEGABYTE:
        raise InputError(f"the file is larger than {limit:g} MB (max_markdown_mb)")
    return read_text(job.settings.data / conversion.file.path)


def _embedder(job: Job) -> Embed | None:
    if job.settings.quality != "high":
        return None
    # The page's passages are the same for every converter.
    return cache(load_embedder(job.settings.embedding_model).embed)


def _page_row(conversion: Conversion, verdict: Verdict, references: list[Reference]) -> AuditPage:
    reference = references[verdict.page - 1] if verdict.page <= len(references) else None
    reading = reference.reading if reference and reference.state != "missing" else None
    overlap = verdict.overlap
    return AuditPage(
        conversion.converter,
        conversion.document,
        verdict.page,
        verdict.status,
        verdict.reason,
        image_ratio=reference.image_ratio if reference else None,
        recall=overlap.recall,
        precision=overlap.precision,
        chrf=overlap.chrf,
        cosine=overlap.cosine,
        findings=len(verdict.findings) if verdict.status != "Skipped" else None,
        reference=None if reading is None else ada.READER if reading.reader == ada.READER else reading.source,
        reassigned=verdict.reassigned,
        harm=verdict.harm,
        unchecked=REASON_SEPARATOR.join(verdict.unchecked) or None,
        file=storable(conversion.file.path),
        error=_WHY_NO_OCR if verdict.reason == AuditReason.OCR_IS_OFF else None,
    )


def _finding_row(conversion: Conversion, page: int, finding: Finding) -> AuditFinding:
    return AuditFinding(
        conversion.converter,
        conversion.document,
        page,
        finding.kind,
        finding.severity,
        finding.reason,
        finding.source_text,
        finding.markdown_text,
        finding.context,
        finding.source_line,
        storable(conversion.file.path),
        finding.markdown_line,
        *(finding.box or (None, None, None, None)),
    )
