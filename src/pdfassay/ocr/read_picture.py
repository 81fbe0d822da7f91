"""Reading a picture of a page with Tesseract: the right way up, in its own language, at the size its type asks for."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pdfassay.arrays import Boxes
from pdfassay.layout.arrange import lay_out
from pdfassay.ocr.boxes import around, covered_share, grow, into_lines
from pdfassay.ocr.languages import LATIN_MODELS, main_model, model_for, with_english
from pdfassay.ocr.picture import Picture
from pdfassay.ocr.plan import is_passage
from pdfassay.ocr.records import Scan, Survey
from pdfassay.ocr.reread_words import add_missed, drop_noise, reread_doubtful
from pdfassay.ocr.rows import USUAL_CELL, in_rows
from pdfassay.ocr.scripts import reconsider, right_way_up
from pdfassay.ocr.spacing import join_unspaced
from pdfassay.ocr.strips import USUAL_TYPE_SIZE, Engine, Lens, Sheet
from pdfassay.ocr.words import line_confidences, mean_confidence, no_words, pick, renumbered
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
# Under this mean confidence no word is more than a guess, and a second look at each would only cost time.
HOPELESS = 50

# Fewer words do not hint at a language, and do not tell it surely enough to leave a page unread.
HINTING_WORDS, TELLING_WORDS = 8, 30


def read_picture(picture: Picture, found: Survey, engine: Engine, languages: str, *, guess: bool) -> Scan:
    """`languages` are the models to start with or, without `guess`, to use whatever the page shows."""
    if not len(found.runs) and not len(found.marks):
        return Scan(no_words())
    picture = picture.without(grow(found.leaders, 0.5, 0.5)) if len(found.leaders) else picture
    sheet = Sheet(level(picture, found), found.type_size or USUAL_TYPE_SIZE, engine, languages)
    sheet = replace(sheet, picture=sheet.picture.cleaned(sheet.type_size))
    sheet, words = _read_turned(sheet, found) if found.sideways else (sheet, _first_reading(sheet, found))

    missing = None
    poor = _poorly_read(words, sheet, found)
    in_doubt = found.characters[poor].sum() > max(DOUBT * found.characters.sum(), 10)
    if in_doubt and not _is_only_worn(words, sheet, found, poor):
        better = reconsider(sheet, _lines(sheet, found.runs[poor]), other_scripts=guess)
        if isinstance(better, str):
            missing, words = better, pick(words, line_confidences(words) >= POOR_LINE)
            if found.characters[poor].sum() > found.characters.sum() / 2:
                return Scan(no_words(), missing_language=missing)
        elif better is not sheet:
            sheet, words = _surer((sheet, words), (better, _first_reading(better, found)))

    language = find_language(lay_out(words, "ocr").text) if len(words.text) >= HINTING_WORDS else None
    model = model_for(language) if guess else None
    if model and _refines(model, main_model(sheet.languages)) and mean_confidence(words) >= HOPELESS:
        if model in engine.installed:
            own = replace(sheet, languages=with_english(model, engine.installed))
            sheet, words = _surer((sheet, words), (own, _first_reading(own, found)), allowance=2)
        elif len(words.text) >= TELLING_WORDS:
            return Scan(no_words(), missing_language=model)

    ink = sheet.picture.from_page(np.vstack([found.runs, found.marks]))
    words = drop_noise(words, ink, sheet.type_size)
    if missing is None and (mean_confidence(words) >= HOPELESS or not words.text):
        words = add_missed(reread_doubtful(words, sheet, language), ink, sheet)
    return Scan(
        in_rows(join_unspaced(renumbered(words), sheet), sheet.type_size),
        sheet.picture.angle,
        sheet.languages,
        language,
        missing,
    )


def level(picture: Picture, found: Survey) -> Picture:
    """The part of the picture that holds print, with its lines level. It may still be upside down."""
    margin = 4 * (found.type_size or USUAL_TYPE_SIZE)
    content = grow(around(np.vstack([found.runs, found.marks, found.blots])), margin, margin)
    return picture.cropped(content).smoothed().levelled(found.skew + (90 if found.sideways else 0))


def content_of(picture: Picture, found: Survey) -> Content:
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


def _first_reading(sheet: Sheet, found: Survey) -> Words:
    content = content_of(sheet.picture, found)
    if content == "prose" and sheet.languages in LATIN_MODELS:
        return sheet.read(QUICK, "page")
    # Looking for columns in a table, Tesseract can cut through its numbers.
    return sheet.read(FULL, "block" if content == "table" else "page")


def _read_turned(sheet: Sheet, found: Survey) -> tuple[Sheet, Words]:
    """For print that seems to run up or down the page. So do the letters of a typed table, which stand in columns."""
    turned = right_way_up(sheet, _lines(sheet, found.runs))
    words = _first_reading(turned, found)
    if mean_confidence(words) >= HOPELESS:
        return turned, words
    upright = replace(sheet, picture=sheet.picture.levelled(-90))
    return _surer((turned, words), (upright, _first_reading(upright, found)))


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
