"""Stage score_noise: the noise measures, signals and verdict of every page as extracted."""

from functools import lru_cache
from pathlib import Path

from pdfassay.inputs.wordlists import read_word_list
from pdfassay.page.model import Page
from pdfassay.page.scores import PageScore
from pdfassay.quality.scoring import score_document
from pdfassay.runtime.corpus import InputFile
from pdfassay.runtime.job import Job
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
    return _read_once(job.settings.data, tuple(job.stamp().files["wordlists"]))


@lru_cache(maxsize=1)
def _read_once(data: Path, files: tuple[InputFile, ...]) -> frozenset[str]:
    """Later stages ask for the words with every document. An edited file has another size or time."""
    return frozenset(term_of(word) for file in files for word in read_word_list(data / file.path)) - {""}
