"""Reading what a run published, as docs/tables.md describes it."""

import re
from pathlib import Path

import pyarrow.parquet as pq

from evaluation.bench import NotMeasured, Record, Texts, files_by_document, page_of

TEXT_MARKER = re.compile(r"^=== page (\d+) ===$\n?", re.MULTILINE)


def read_table(results: Path, name: str) -> list[Record]:
    path = results / "tables" / f"{name}.parquet"
    if not path.exists():
        raise NotMeasured(f"there is no {path}")
    return pq.read_table(path).to_pylist()


def split_pages(text: str, marker: re.Pattern[str]) -> dict[int, str]:
    pieces = iter(marker.split(text)[1:])
    return {int(number): next(pieces) for number in pieces}


def read_texts(results: Path) -> Texts:
    if not (results / "text").is_dir():
        raise NotMeasured(f"there is no {results / 'text'}")
    return {
        (document, page): text
        for document, path in files_by_document(results / "text", ".txt").items()
        for page, text in split_pages(path.read_text("utf-8"), TEXT_MARKER).items()
    }


def read_trusted_texts(results: Path) -> Texts:
    """The pages that are not quarantined, with whatever `damage` lists taken out."""
    texts = read_texts(results)
    kept = [page_of(page) for page in read_table(results, "pages") if not page["quarantined"]]
    damage: dict[tuple[str, int], list[Record]] = {key: [] for key in kept}
    for row in read_table(results, "damage"):
        if page_of(row) in damage and row["first_line"] is not None:
            damage[page_of(row)].append(row)
    return {key: remove_damage(texts.get(key, ""), rows) for key, rows in damage.items()}


def remove_damage(text: str, damage: list[Record]) -> str:
    """A row that quotes part of a single line takes out that part. Any other takes out all its lines."""
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        rows = [row for row in damage if row["first_line"] <= number <= row["last_line"]]
        if any(row["first_line"] < row["last_line"] or not row["text"] or row["text"] not in line for row in rows):
            line = ""
        for row in rows:
            # A listed 12 must not take the middle out of 4,120.
            line = re.sub(r"(?<![\d,.])" + re.escape(row["text"]) + r"(?!\d|[,.]\d)", " ", line, count=1)
        lines.append(line)
    return "\n".join(lines)


def with_audit_verdicts(labels: list[Record], results: Path) -> list[Record]:
    """Each label of a converted page with its `status`, and `raised` if that is Fail or Review."""
    statuses = {(row["converter"], *page_of(row)): row["status"] for row in read_table(results, "audit_pages")}
    found = [statuses.get((label["converter"], *page_of(label))) for label in labels]
    return [
        label | {"status": status, "raised": status in ("Fail", "Review")}
        for label, status in zip(labels, found, strict=True)
    ]
