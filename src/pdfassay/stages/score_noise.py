"""Stage score_noise: the noise measures, signals and verdict of every page as extracted."""

from pdfassay.pipeline.job import Job
from pdfassay.quality.scoring import score_document
from pdfassay.records.pages import Page
from pdfassay.records.scores import PageScore
from pdfassay.tables.wordlists import read_word_list
from pdfassay.text.tokens import term_of


def run(job: Job) -> None:
    words = user_words(job)
    with job.writer("scores", PageScore) as writer:
        for document, pages in job.by_document("extract", "pages", Page):
            readings, surfaces = [page.reading for page in pages], [page.surface for page in pages]
            for page, score in zip(pages, score_document(readings, surfaces, job.settings, words), strict=True):
                writer.add(PageScore(document, page.page, score))


def user_words(job: Job) -> frozenset[str]:
    """The words in the files under wordlists/."""
    return frozenset(term_of(word) for path in job.input_files("wordlists") for word in read_word_list(path)) - {""}
