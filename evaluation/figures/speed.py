"""The time of a whole run, as a ratio to a peer's on the same files."""

from evaluation.bench import Bench
from evaluation.markdown import Table
from evaluation.peers.tools import OCRMYPDF, POPPLER_RECIPE, PYMUPDF4LLM, RAPIDOCR, TESSERACT
from evaluation.timing import race

COPIES = 20


def measure(bench: Bench) -> Table:
    """pymupdf4llm is too slow for all of its corpus."""
    digital, books, worn = (list(bench.pdfs(corpus).values()) for corpus in ("digital", "heal", "scans"))
    smallest = sorted(digital, key=lambda pdf: pdf.stat().st_size)[:4]
    return [
        *race(bench, f"`digital`, {COPIES} copies", digital * COPIES, "fast", POPPLER_RECIPE),
        *race(bench, "`digital`, the smallest", smallest, "standard", PYMUPDF4LLM),
        *race(bench, "`heal`", books, "standard", TESSERACT, OCRMYPDF),
        *race(bench, "`scans`", worn, "standard", RAPIDOCR),
    ]
