"""Reading the user's corrections: a table of passages, and a folder of whole pages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pdfassay.errors import InputError
from pdfassay.inputs.reviews import page_rows
from pdfassay.inputs.sheets import read_text
from pdfassay.runtime.corpus import storable
from pdfassay.runtime.decisions import Correction

# A dense page has under 20,000 bytes.
MAX_PAGE_BYTES = 1 << 20
_PAGE_FILE = re.compile(r"(?:p(?:age)?[-_ ]?)?0*([1-9]\d{0,8})\.(?:md|markdown|txt)", re.IGNORECASE)
# What a spreadsheet leaves of text that it took for a formula, such as `-3.5 g/t`.
_FORMULA_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|ERROR!)")


def read_corrections(data: Path, files: Iterable[str]) -> list[Correction]:
    """`files` are relative to `data`. Whole pages come first, so that a row can correct one.

    What cannot be understood stops the run: passing over it would serve text that the user knows to be wrong.
    """
    pages: dict[tuple[str, int], Correction] = {}
    passages: list[Correction] = []
    for name in files:
        if "/" not in name:
            passages += _passages(data / name)
        elif PurePosixPath(name).stem.upper() != "README":
            typed = _typed_page(data, name)
            if pages.setdefault((typed.document, typed.page), typed) is not typed:
                raise InputError(f"{name}: another file holds the same page. Remove one of them.")
    return [replace(one, position=number) for number, one in enumerate([*pages.values(), *passages], 1)]


def _passages(path: Path) -> Iterator[Correction]:
    for document, page, row, where in page_rows(path, ("old", "new")):
        cells = row.cells
        if "new" not in cells:
            raise InputError(f"{where}: `new` is missing. To remove the passage, give it as empty text.")
        # A workbook keeps 0.50 as 0.5, 12% as 0.12 and 3/4 as a date, and what is typed here is served as trusted.
        if "new" in row.not_text or _FORMULA_ERROR.fullmatch(cells["new"]):
            raise InputError(
                f"{where}: `new` was not saved as text, so “{cells['new']}” may not be what was typed. Type it again "
                "in a column that is formatted as text or, in JSON, between quotation marks."
            )
        if not cells.get("old"):
            raise InputError(f"{where}: `old` is empty. To add words, put a word beside them in both `old` and `new`.")
        new, before, after, note = (cells.get(name, "") for name in ("new", "before", "after", "note"))
        yield Correction(document, page, cells["old"], new, before, after, note or None)


def _typed_page(data: Path, name: str) -> Correction:
    _, *folders, file = name.split("/")
    if not folders or not (page := _PAGE_FILE.fullmatch(file)):
        raise InputError(f"{name} is not named corrections/<document>/<page>.md.")
    if (data / name).is_file() and (data / name).stat().st_size > MAX_PAGE_BYTES:
        raise InputError(f"{name} is larger than {MAX_PAGE_BYTES >> 20} MB, which is more than one page.")
    if not (text := read_text(data / name)):
        raise InputError(
            f"{name} is empty, as after a failed save. Delete it or, for a blank page, type an empty line."
        )
    return Correction(storable("/".join(folders)), int(page[1]), None, text)
