"""Reading a picture of a page with Tesseract: the right way up, in its own language, at the size its type asks for."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.layout.arrange import lay_out
from pdfassay.ocr.boxes import covered_share, grow, into_lines
from pdfassay.ocr.languages import LATIN_MODELS, main_model, model_for, with_english
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.records import Scan, Survey
from pdfassay.ocr.rows import USUAL_CELL
from pdfassay.ocr.script_detection import Guess, reconsider, right_way_up
from pdfassay.ocr.sheet import USUAL_TYPE_SIZE, Lens, Sheet
from pdfassay.ocr.survey import is_passage
from pdfassay.ocr.words import line_confidences, mean_confidence, no_words, pick
from pdfassay.page.model import Words
from pdfassay.text.language import find_language
from pdfassay.text.lexicon import is_known
from pdfassay.text.tokens import core_of

Content = Literal["prose", "table", "mixed"]

# Running text in Latin letters reads as well through QUICK as through FULL, and faster. Tables do not.
QUICK, FULL = Lens(14, 0.78), Lens(20)
# A page is running text if this share of its print stands in lines longer than LONG_LINE heights of a letter.
RUNNING_TEXT, LONG_LINE = 0.7, 18
# On fewer lines there is little time to gain. So many short ones are a table among the prose, unless there is
# much other ink: then they are the labels of a figure.
FEWEST_QUICK_LINES, MOST_CELLS = 15, 25
# A line under this confidence was read poorly. With this share of such print, script and orientation are in doubt.
POOR_LINE, DOUBT = 75, 0.25
# Worn prose has twice this share of its print in known words of four letters or more. Other scripts have a third.
WORN = 0.25
# Under this mean confidence no word is more than a guess.
HOPELESS = 50

# Fewer words do not hint at a language, and do not tell it surely enough to leave a page unread.
HINTING_WORDS, TELLING_WORDS = 8, 30


def first_reading(sheet: Sheet, found: Survey, guess: Guess) -> tuple[Sheet, Scan]:
    """Tesseract's words, and the sheet turned and with the models that read it best.

    The sheet's models are those to start with or, with no `guess`, to use whatever the page shows.
    """
    sheet, words = _read_turned(sheet, found) if found.sideways else (sheet, _read(sheet, found))

    missing = None
    poor = _poorly_read(words, sheet, found)
    in_doubt = found.characters[poor].sum() > max(DOUBT * found.characters.sum(), 10)
    if in_doubt and not _is_only_worn(words, sheet, found, poor):
        better = reconsider(sheet, _lines(sheet, found.runs[poor]), guess)
        if isinstance(better, str):
            missing, words = better, pick(words, line_confidences(words) >= POOR_LINE)
            if found.characters[poor].sum() > found.characters.sum() / 2:
                return sheet, Scan(no_words(), missing_language=missing)
        elif better is not sheet:
            sheet, words = _surer((sheet, words), (better, _read(better, found)))

    language = find_language(lay_out(words, "ocr").text) if len(words.text) >= HINTING_WORDS else None
    model = None if guess == "none" else model_for(language)
    if model and _refines(model, main_model(sheet.languages)) and mean_confidence(words) >= HOPELESS:
        if model in sheet.engine.installed:
            own = replace(sheet, languages=with_english(model, sheet.engine.installed))
            sheet, words = _surer((sheet, words), (own, _read(own, found)), allowance=2)
        elif len(words.text) >= TELLING_WORDS:
            return sheet, Scan(no_words(), missing_language=model)

    return sheet, Scan(words, sheet.picture.angle, sheet.languages, language, missing)


def _content_of(picture: Picture, found: Survey) -> Content:
    """`picture` is levelled."""
    size = found.type_size or USUAL_TYPE_SIZE
    lines = into_lines(picture.from_page(np.vstack([found.runs, found.marks])), 2 * size)
    if not len(lines):
        return "mixed"
    lengths = lines[:, 2] - lines[:, 0]
    running = lengths[lengths > LONG_LINE * size].sum() / lengths.sum()
    cells = np.count_nonzero(lengths < USUAL_CELL * size)
    has_table = cells >= MOST_CELLS and found.other_share < found.print_share / 2
    if running >= RUNNING_TEXT and not has_table and len(lines) >= FEWEST_QUICK_LINES:
        return "prose"
    return "table" if is_passage(found) and running < 1 - RUNNING_TEXT and 2 * cells > len(lines) else "mixed"


def _read(sheet: Sheet, found: Survey) -> Words:
    content = _content_of(sheet.picture, found)
    if content == "prose" and sheet.languages in LATIN_MODELS:
        return sheet.read(QUICK, "page")
    # Looking for columns in a table, Tesseract can cut through its numbers.
    return sheet.read(FULL, "block" if content == "table" else "page")


def _read_turned(sheet: Sheet, found: Survey) -> tuple[Sheet, Words]:
    """For print that seems to run up or down the page. So do the letters of a typed table, which stand in columns."""
    turned = right_way_up(sheet, _lines(sheet, found.runs))
    words = _read(turned, found)
    if mean_confidence(words) >= HOPELESS:
        return turned, words
    upright = replace(sheet, picture=sheet.picture.levelled(-90))
    return _surer((turned, words), (upright, _read(upright, found)))


def _is_only_worn(words: Words, sheet: Sheet, found: Survey, poor: NDArray[np.bool_]) -> bool:
    """Whether the print that read poorly still gave English words, as no other script and no other way up does."""
    known = np.array([len(core) > 3 and bool(is_known(core, "en")) for core in map(core_of, words.text)], bool)
    covered = covered_share(sheet.picture.from_page(found.runs[poor]), grow(words.boxes[known], 1, sheet.type_size / 2))
    return bool(covered @ found.characters[poor] >= WORN * found.characters[poor].sum())


def _lines(sheet: Sheet, boxes: Boxes) -> Boxes:
    return into_lines(sheet.picture.from_page(boxes), 2 * sheet.type_size)


def _poorly_read(words: Words, sheet: Sheet, found: Survey) -> NDArray[np.bool_]:
    sure = grow(words.boxes[line_confidences(words) >= POOR_LINE], sheet.type_size, sheet.type_size / 2)
    return covered_share(sheet.picture.from_page(found.runs), sure) < 0.5


def _refines(model: str, present: str) -> bool:
    """Text can only tell the language within the script that it was read in."""
    same_script = (model in LATIN_MODELS) == (present in LATIN_MODELS)
    return same_script and model.partition("_")[0] != present.partition("_")[0]


def _surer(old: tuple[Sheet, Words], new: tuple[Sheet, Words], allowance: float = 0) -> tuple[Sheet, Words]:
    return new if mean_confidence(new[1]) + allowance >= mean_confidence(old[1]) else old
