"""Splitting a run of lines into paragraphs and list items, by indents, short lines, markers and changes of type."""

import re
from itertools import pairwise

from pdfassay.layout.lines import WORD, Line
from pdfassay.layout.pieces import NEAR
from pdfassay.text.sentences import is_open

BULLETS = "•●○◦▪▫■□◆◇♦‣⁃∙·▶►➢➤➔→✓✔❖§\ue000-\uf8ff"  # symbol fonts put theirs in the private use area
_COUNTER = r"(?:\d{1,3}|[a-z]|[ivx]{2,5})"
_MARKER = re.compile(
    rf"(?:(?P<bullet>(?!§ ?\d)[{BULLETS}]\s*)"
    rf"|(?:[-–—*]|o(?=\s+[A-Z])|\(?{_COUNTER}[.)]|\(?[A-Z]\)|\[\d{{1,3}}\])\s+)(?=\S)"
)
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z])(?:\.\d{1,2})+\.?\s+[^\W\d_a-z]")
NOTE_SIGN = re.compile(r"[*†‡¹²³⁴-⁹]|\d{1,2}/\s")
_NOTE_NUMBER = re.compile(r"\d{1,3}\s?[\"“‘(]?[^\W\d_a-z]|\d{1,3} (?:http|www)")

# In heights of the type.
INDENT = 0.6
DEEPEST_INDENT = 8.0  # a line that starts further in is centred, or stands beside a figure
RAGGED = 2.0  # a line may stop this far short of where the next word would have reached, and still be full
SHORT = 0.6  # share of the full width; a shorter line ends its paragraph, whatever it ends with


def list_marker(text: str) -> str:
    """The bullet or number that a line opens with, and the space after it. Empty if it has none."""
    marker = _MARKER.match(text)
    return marker[0] if marker and any(map(str.isalnum, text[marker.end() :])) else ""


def is_note(text: str) -> bool:
    """Whether a line opens with what may be the mark of a footnote."""
    return bool(NOTE_SIGN.match(text) or _NOTE_NUMBER.match(text))


def split_paragraphs(lines: list[Line], tolerance: float) -> list[list[Line]]:
    """`lines` have no blank between them. `tolerance` is the share by which one size of type seems to vary."""
    paragraphs = [[lines[0]]]
    if len(lines) == 1:
        return paragraphs
    hanging = _hangs(lines)
    for column in _columns(lines):
        margin = max([line.right for line in column])
        for line in column[column[0] is lines[0] :]:
            if _follows_scraps(line, paragraphs[-1]) or (
                line is not column[0] and _opens_paragraph(line, paragraphs[-1], margin, hanging, tolerance)
            ):
                paragraphs.append([line])
            else:
                paragraphs[-1].append(line)
    return paragraphs


def continues(paragraph: list[Line], line: Line, tolerance: float) -> bool:
    """Whether a line goes on with a paragraph's sentence in spite of a blank, as in text that is double-spaced."""
    above = paragraph[-1]
    return (
        (line.text[0].islower() or (line.text[0].isdigit() and line.is_long and line.bold == above.bold))
        and above.is_long
        and is_open(above.text)
        and line.middle - above.middle < NEAR * line.size
        and abs(line.size - above.size) < tolerance * line.size
        and not (_MARKER.match(line.text) or _SECTION_NUMBER.match(line.text) or is_note(line.text))
    )


def _follows_scraps(line: Line, paragraph: list[Line]) -> bool:
    """Prose does not go on from the labels of a figure. A single scrap may be a subscript or the mark of a note."""
    return (
        line.is_long and len(paragraph) > 1 and not any(one.is_long or WORD.search(one.text) for one in paragraph[-2:])
    )


def _columns(lines: list[Line]) -> list[list[Line]]:
    """Layout leaves no blank line where a sentence runs on into the next column."""
    tops = [index for index, (above, line) in enumerate(pairwise(lines), 1) if line.middle < above.middle]
    return [lines[start:stop] for start, stop in pairwise([0, *tops, len(lines)])]


def _hangs(lines: list[Line]) -> bool:
    """Whether an indented line goes on with the one before, as in a list of references, or opens a paragraph."""
    votes = 0
    for above, line in pairwise(lines):
        step = line.left - above.left
        if INDENT * line.size < abs(step) < DEEPEST_INDENT * line.size and is_open(above.text):
            votes += 1 if step > 0 else -1
    return votes > 0


def _opens_paragraph(line: Line, paragraph: list[Line], margin: float, hanging: bool, tolerance: float) -> bool:
    above, text = paragraph[-1], line.text
    marker = _MARKER.match(text)
    if marker and marker["bullet"]:
        return True
    if text[0].islower() and not marker:
        return False
    if is_note(text) and is_note(paragraph[0].text) and not is_open(above.text):
        return True
    closed = not is_open(above.text)
    next_word = (line.right - line.left) * (text.find(" ") + 1 or len(text)) / len(text)
    stops_short = margin - above.right > next_word + RAGGED * line.size
    if marker or _SECTION_NUMBER.match(text):
        first = paragraph[0].text
        in_list = _MARKER.match(first) or _SECTION_NUMBER.match(first)
        return bool(closed or stops_short or in_list or above.text.endswith((";", "; and", "; or")))
    if abs(line.size - above.size) > tolerance * line.size:
        return closed or stops_short or len(paragraph) == 1
    if above.bold != line.bold:
        return closed or stops_short
    if _is_one_title(above, line):
        return False
    if stops_short and (closed or above.right - above.left < SHORT * (margin - above.left)):
        return True
    step = (above.left - line.left if hanging else line.left - above.left) / line.size
    if hanging:
        return step > INDENT and (closed or stops_short)
    return closed and INDENT < step < DEEPEST_INDENT and not _MARKER.match(above.text)


def _is_one_title(above: Line, line: Line) -> bool:
    """Whether two lines are bold or in capitals, and centred on each other."""
    centred = abs(above.left + above.right - line.left - line.right) < line.size < abs(above.left - line.left)
    return centred and is_open(above.text) and (line.bold or (line.text.isupper() and above.text.isupper()))
