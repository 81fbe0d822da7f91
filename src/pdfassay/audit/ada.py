"""The files of the Automated Document Auditor (ADA): its OCR as a reference, and our verdicts as its report."""

import json
from collections.abc import Sequence
from typing import Any

from pdfassay.audit.records import Verdict
from pdfassay.audit.reference import Reference
from pdfassay.errors import InputError
from pdfassay.inputs.conversions.files import parse_json
from pdfassay.page.model import Reading
from pdfassay.page.plain import from_plain_text
from pdfassay.text.terminal import plain_json

READER = "google_ocr"


def read_ocr(text: str) -> dict[int, Reading]:
    """google_ocr.json by page. Raises InputError."""
    try:
        texts = {
            int(page["page_id"]): page.get("full_text") or "\n".join(page.get("lines") or ())
            for page in parse_json(text)
        }
        return {
            page: from_plain_text(text.encode(errors="replace").decode(), "supplied", reader=READER)
            for page, text in texts.items()
        }
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(
            f"not a list of records with page_id and full_text ({type(error).__name__}: {error})"
        ) from error


def final_report(verdicts: Sequence[Verdict], references: Sequence[Reference], heavy_from: float) -> str:
    """The text of <document>_final_report.json."""
    pages = [
        _page(verdict, references[verdict.page - 1] if verdict.page <= len(references) else None, heavy_from)
        for verdict in verdicts
    ]
    return "[\n" + ",\n".join(plain_json(json.dumps(page, ensure_ascii=False)) for page in pages) + "\n]\n"


def _page(verdict: Verdict, reference: Reference | None, heavy_from: float) -> dict[str, Any]:
    overlap, findings = verdict.overlap, [one for one in verdict.findings if one.severity != "Note"]
    images = reference.surface.images.tolist() if reference and reference.surface else []
    return {
        "page_id": verdict.page,
        "is_image_heavy": reference is not None and reference.picture_share >= heavy_from,
        "image_ratio": reference and reference.image_ratio,
        "scores": {
            "jaccard_score": overlap.jaccard,
            "chrf_score": overlap.chrf,
            "cosine_score": overlap.cosine,
            "recall_score": overlap.recall,
        },
        "status": verdict.status,
        "note": verdict.reason or "",
        "details": {
            "omissions": [one.source_text for one in findings if one.source_text and one.kind != "misplaced"],
            "hallucinations": [one.markdown_text for one in findings if one.markdown_text and one.kind != "misplaced"],
            "misplaced": [one.markdown_text for one in findings if one.kind == "misplaced"],
        },
        "image_boxes": [[round(edge, 1) for edge in box] for box in images],
    }
