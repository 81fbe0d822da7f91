"""Words and numbers read from real scans, and how many of the numbers are trusted, rightly or wrongly."""

from statistics import fmean

from evaluation.bench import Bench, Record, Texts, group_by, page_of
from evaluation.markdown import Row, Table, share
from evaluation.metrics.token_recall import count_numbers, count_words, recalled
from evaluation.peers.tools import RAPIDOCR, TESSERACT, texts_by_tool
from evaluation.published import read_trusted_texts


def measure(bench: Bench) -> Table:
    """A peer trusts all that it reads."""
    labels, trusted = bench.labels("scans"), read_trusted_texts(bench.results("scans"))
    return [
        {"Tool": tool} | score(labels, texts, trusted if tool == "pdfassay" else texts)
        for tool, texts in texts_by_tool(bench, "scans", TESSERACT, RAPIDOCR).items()
    ]


def score(labels: list[Record], texts: Texts, trusted: Texts) -> Row:
    words, numbers = [], []
    for label in labels:
        text, source = texts.get(page_of(label), ""), {"source": label["source"]}
        if label["score_words"]:
            true = count_words(label["truth"])
            words.append(source | {"true": true.total(), "read": recalled(true, count_words(text))})
        if label["score_numbers"]:
            true, relied_on = count_numbers(label["truth"]), count_numbers(trusted.get(page_of(label), ""))
            # The transcript leaves out some of what is printed, and a reading of that is neither right nor wrong.
            wrong = [number for number in (relied_on - true).elements() if number not in label["unkeyed"]]
            counts = {"read": recalled(true, count_numbers(text)), "right": recalled(true, relied_on)}
            numbers.append(source | counts | {"true": true.total(), "wrong": len(wrong)})
    return {
        f"Words read, of {total(words, 'true'):,}": mean_recall(words, "read"),
        f"Numbers read, of {total(numbers, 'true'):,}": mean_recall(numbers, "read"),
        "Numbers right and trusted": mean_recall(numbers, "right"),
        "Trusted numbers wrong": share(total(numbers, "wrong"), total(numbers, "wrong") + total(numbers, "right")),
    }


def total(pages: list[Record], count: str) -> int:
    return sum(page[count] for page in pages)


def mean_recall(pages: list[Record], count: str) -> str:
    """A mean over sources, so that one with dense pages does not drown the others."""
    sources = [ones for ones in group_by(pages, "source").values() if total(ones, "true")]
    return f"{fmean(total(ones, count) / total(ones, 'true') for ones in sources):.1%}" if sources else "n/a"
