"""`est_word_error` and quarantine against the true word error of OCR text, beside a spelling checker."""

from statistics import fmean

from spellchecker import SpellChecker

from evaluation.bench import Bench, page_of
from evaluation.markdown import Table
from evaluation.metrics.token_recall import count_words
from evaluation.metrics.word_error_estimate import estimate_quality
from evaluation.published import read_table, read_texts

UNKNOWN_WORD_LIMIT = 0.1


def measure(bench: Bench) -> Table:
    labels, results = bench.labels("damage"), bench.results("damage")
    published = {page_of(page): page for page in read_table(results, "pages")}
    pages = [published.get(page_of(label), {}) for label in labels]
    errors = [label["word_error"] for label in labels]
    ours = [page.get("est_word_error") or 0 for page in pages], [bool(page.get("quarantined")) for page in pages]

    texts, dictionary = read_texts(results), SpellChecker()
    words = (list(count_words(texts.get(page_of(label), "")).elements()) for label in labels)
    unknown = [fmean(word not in dictionary for word in page) if page else 1 for page in words]
    theirs = unknown, [share > UNKNOWN_WORD_LIMIT for share in unknown]
    return [
        {"Estimate": "pdfassay"} | estimate_quality(errors, *ours),
        {"Estimate": f"Words unknown to pyspellchecker, limit {UNKNOWN_WORD_LIMIT:.0%}"}
        | estimate_quality(errors, *theirs),
    ]
