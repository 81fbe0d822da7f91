"""Write the sample corpus: python scripts/make_sample.py [FOLDER]"""

import csv
import sys
from functools import reduce
from itertools import zip_longest
from pathlib import Path

import pymupdf
import sample_text as text
from typeset import COLUMN_LINE, HEIGHT, MARGIN, WIDTH, add_scan, new_page, save, set_lines, set_table, wrap

FIRST_PRINTED_PAGE = 11


def make_sample(data: Path) -> None:
    save(survey(), data / "pdfs" / "harrow-creek.pdf")
    save(mill_record(), data / "pdfs" / "mill-record.pdf")
    files = {
        "pdfs/failed-download.pdf": "<!doctype html>\n<title>404 Not Found</title>\n",
        "texts/harrow-creek-merged.txt": merged_columns(),
        "texts/typescript.txt": typescript(),
        "markdown/faithful/harrow-creek.md": conversion(),
        "markdown/careless/harrow-creek.md": replaced(conversion(), text.FAULTS),
    }
    for name, content in files.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_text(content, "utf-8")
    (data / "anchors").mkdir(exist_ok=True)
    with (data / "anchors" / "anchors.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(text.ANCHORS)


def survey() -> pymupdf.Document:
    """Born digital: two columns, a table, white text, a figure and a blank page."""
    pdf = pymupdf.Document()
    page = headed_page(pdf)
    set_lines(page, ["Geology and ore deposits"], top=110, fontname="tibo", fontsize=18)
    set_lines(page, wrap(text.LEFT_COLUMN, COLUMN_LINE), top=145)
    set_lines(page, wrap(text.RIGHT_COLUMN, COLUMN_LINE), WIDTH / 2 + 10, 145)
    page = headed_page(pdf)
    top = set_table(page, text.TABLE, set_lines(page, wrap(text.SECOND_PAGE)) + 15)
    top = set_lines(page, wrap(text.AFTER_TABLE), top=top + 15)
    set_lines(page, ["Draft figures, not checked."], top=top + 60, color=(1, 1, 1))
    page = headed_page(pdf)
    for step in range(24):
        page.draw_line((MARGIN, 160 + 14 * step), (WIDTH - MARGIN, 120 + 15 * step), color=(0.5, 0.5, 0.5))
    page.draw_polyline([(330, 135), (350, 133), (270, 485), (255, 487)], fill=(0.2, 0.2, 0.2), closePath=True)
    set_lines(page, [text.CAPTION], top=530)
    new_page(pdf)
    return pdf


def headed_page(pdf: pymupdf.Document) -> pymupdf.Page:
    page = new_page(pdf)
    set_lines(page, [text.HEAD], top=50, fontname="tiit", fontsize=9)
    set_lines(page, [str(FIRST_PRINTED_PAGE + pdf.page_count - 1)], WIDTH / 2, HEIGHT - 45, fontsize=9)
    return page


def mill_record() -> pymupdf.Document:
    """Scans: one with no text layer, one with a ruined layer and one with a sound layer."""
    pdf = pymupdf.Document()
    bare, ruined, sound = map(wrap, text.MILL_PAGES)
    add_scan(pdf, bare)
    add_scan(pdf, ruined, [replaced(line, text.MISREADINGS) for line in ruined])
    add_scan(pdf, sound, sound)
    return pdf


def merged_columns() -> str:
    """The survey's first page as an extractor that knows no columns gives it."""
    sides = zip_longest(wrap(text.LEFT_COLUMN, COLUMN_LINE), wrap(text.RIGHT_COLUMN, COLUMN_LINE), fillvalue="")
    return "".join(f"{left:<{COLUMN_LINE + 4}}{right}".rstrip() + "\n" for left, right in sides)


def typescript() -> str:
    """Someone else's OCR with no image to go back to: one bad numeral, then a ruined page."""
    pages = (text.MILL_PAGES[2].replace("41.91", "41.9l"), replaced(text.MILL_PAGES[0], text.MISREADINGS))
    return "".join("\n".join(wrap(page)) + "\n\f" for page in pages)


def conversion() -> str:
    rows = [text.TABLE[0], ["---"] * len(text.TABLE[0]), *text.TABLE[1:]]
    table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    first, second, last = (
        part.replace("\n", "\n\n")
        for part in (f"{text.LEFT_COLUMN}\n{text.RIGHT_COLUMN}", text.SECOND_PAGE, text.AFTER_TABLE)
    )
    pages = [f"# Geology and ore deposits\n\n{first}", f"{second}\n\n{table}\n\n{last}", text.CAPTION, ""]
    return "\n\n".join(f"<!-- Page {number} -->\n\n{page}" for number, page in enumerate(pages, 1))


def replaced(original: str, changes: dict[str, str]) -> str:
    return reduce(lambda current, change: current.replace(*change), changes.items(), original)


if __name__ == "__main__":
    make_sample(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "data")
