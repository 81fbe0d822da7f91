"""A line as PP-OCR's recogniser sees it: its words, and how well any stretch of it bears out a text."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from pdfassay.arrays import Box, Floats
from pdfassay.engines.recogniser import BLANK, HEIGHT, Alphabet, Lattice
from pdfassay.ocr.components import find_blots, ink_mask
from pdfassay.ocr.picture import WHITE, Picture
from pdfassay.ocr.records import Pixels
from pdfassay.ocr.sheet import Engines
from pdfassay.text.normalise import fold_text

# Punctuation that may stand around a word without changing what it says.
_AROUND = "\"'()[]{}|*_.,;:!?"
# What readers make of a decimal point, raised or not, or of a comma between digits.
SEPARATORS = ".,-:°'"
_SYMBOLS = str.maketrans(dict.fromkeys("·•∙‧", ".") | dict.fromkeys("º˚", "°") | {"℃": "°c", "℉": "°f"})
_SCALES = {"℃": "°C", "℉": "°F"}
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
# In heights of the digit before it: how far an exponent's foot is raised, and the most and the least of its height.
RAISED_BY, TALLEST_EXPONENT, LOWEST_EXPONENT = 0.3, 0.85, 0.4
# Variants take so many characters at a step, and are at least this likely beside the best. A surer blank hides none.
RIVALS, FAINTEST_RIVAL, SURE_BLANK = 5, 1e-6, 0.995


class Mark(NamedTuple):
    """A character of the likeliest reading, and the steps of the lattice that show it."""

    text: str
    start: int
    stop: int


@lru_cache(1 << 14)
def comparable(text: str) -> str:
    """A text without case, spaces or the punctuation around it. Signs, points and symbols stay."""
    text = "".join(map(_plain, text))
    start, end = _core_span(text)
    return text[start:end]


@dataclass(frozen=True)
class LineReading:
    lattice: Lattice
    places: Floats  # of the middle of each step, from left to right
    box: Box  # with the margins that the recogniser saw. Top and bottom are those at its middle
    slope: float = 0.0

    @cached_property
    def marks(self) -> list[Mark]:
        """Greedy CTC decoding, spaces included."""
        best, names = self.lattice.probabilities.argmax(axis=1).tolist(), self.lattice.alphabet.names
        runs = (list(steps) for _, steps in groupby(range(len(best)), best.__getitem__))
        return [Mark(names[best[run[0]]], run[0], run[-1] + 1) for run in runs if best[run[0]] != BLANK]

    @cached_property
    def text(self) -> str:
        return " ".join("".join(mark.text for mark in self.marks).split())

    def place_of(self, mark: Mark) -> float:
        return (self.places.item(mark.start) + self.places.item(mark.stop - 1)) / 2

    def part(self, first: int, stop: int) -> "LineReading":
        """The stretch of marks[first:stop], with the blank steps on either side."""
        start = self.marks[first - 1].stop if first else 0
        end = self.marks[stop].start if stop < len(self.marks) else len(self.places)
        lattice = replace(self.lattice, probabilities=self.lattice.probabilities[start:end], steps=end - start)
        left, top, right, bottom = self.box
        if stop > first:
            reach = (bottom - top) / 4
            left = max(left, self.place_of(self.marks[first]) - reach)
            right = min(right, self.place_of(self.marks[stop - 1]) + reach)
        drop = self.slope * (left + right - self.box[0] - self.box[2]) / 2
        return LineReading(lattice, self.places[start:end], (left, top + drop, right, bottom + drop), self.slope)

    def variants(self, count: int) -> list[str]:
        """The likeliest texts, best first: a beam search over each character's rivals and the faint ones between."""
        rows, names = self.lattice.probabilities, self.lattice.alphabet.names
        peaks = [mark.start + int(rows[mark.start : mark.stop].max(axis=1).argmax()) for mark in self.marks]
        beam = {"": 1.0}
        for step in sorted({*peaks, *np.flatnonzero(rows[:, BLANK] < SURE_BLANK).tolist()}):
            if step not in peaks and rows[step].argmax() != BLANK:
                continue
            rivals = [(names[code].strip(), float(rows[step, code])) for code in np.argsort(-rows[step])[:RIVALS]]
            longer: dict[str, float] = defaultdict(float)
            least = FAINTEST_RIVAL * max(beam.values()) * rivals[0][1]
            for character, probability in rivals:
                for text, so_far in beam.items():
                    if so_far * probability <= least:
                        break
                    longer[text + character] += so_far * probability
            beam = dict(sorted(longer.items(), key=itemgetter(1), reverse=True)[:count]) or beam
        return list(beam)

    def log_probability(self, text: str, any_separator: bool = False) -> float:
        """Of the line saying this text, as `comparable` compares them, or with any mark for a point or comma."""
        shapes = self._shapes
        if any_separator:
            shapes = shapes | dict.fromkeys(".,", "".join(shapes.get(mark, "") for mark in SEPARATORS))
        items = tuple(shapes.get(character, "") for character in comparable(text))
        if items not in self._weighed:
            self._weighed[items] = self._core.log_probability(items) if all(items) else -math.inf
        return self._weighed[items]

    @cached_property
    def _weighed(self) -> dict[tuple[str, ...], float]:
        return {}

    @cached_property
    def _core(self) -> Lattice:
        """Without the punctuation at the ends."""
        shown = [index for index, mark in enumerate(self.marks) for _ in _plain(mark.text)]
        start, end = _core_span("".join(_plain(mark.text) for mark in self.marks))
        return (self.part(shown[start], shown[end - 1] + 1) if 0 < end - start < len(shown) else self).lattice

    @cached_property
    def _shapes(self) -> dict[str, str]:
        """The lattice's characters by their comparable form."""
        shapes: dict[str, str] = {}
        for name in self.lattice.alphabet.names:
            shapes[_plain(name)] = shapes.get(_plain(name), "") + name
        return shapes


def read_line(line: Picture, recogniser: Engines) -> LineReading:
    """Read a level picture of one line, with its margins."""
    pixels = line.pixels
    height, width = pixels.shape
    lattice = recogniser.recognise(line.scaled(HEIGHT / height, HEIGHT / height).pixels)
    left, top, right, bottom = line.to_places(np.array([(0, 0, width, height)], np.float32))[0].tolist()
    # The box around a tilted line is higher than the line.
    middle, half = (top + bottom) / 2, height / line.scale / 2
    slope = float(line.matrix[1, 0] / line.matrix[0, 0])
    shares = np.minimum((np.arange(len(lattice.probabilities), dtype=np.float32) + 0.5) / lattice.steps, 1)
    reading = LineReading(lattice, left + (right - left) * shares, (left, middle - half, right, middle + half), slope)
    reading = _with_degrees_spelt_out(reading) if _SCALES.keys() & set(reading.text) else reading
    return _with_exponents(reading, pixels, recogniser) if any(map(str.isdigit, reading.text)) else reading


def _with_degrees_spelt_out(reading: LineReading) -> LineReading:
    """The recogniser writes °C as ℃, or as °℃."""
    marks, whole = reading.marks, reading
    for before, mark in zip([None, *marks], marks, strict=False):
        if mark.text in _SCALES:
            text = _SCALES[mark.text].removeprefix(before.text if before else "")
            reading = _spliced(reading, whole.places[mark.start], whole.places[mark.stop - 1], text, 1.0)
    return reading


def _with_exponents(reading: LineReading, pixels: Pixels, recogniser: Engines) -> LineReading:
    """The recogniser reads 10⁶ as 106 or 10°. Small raised ink after a digit is read again on its own."""
    blots = find_blots(ink_mask(pixels))[0]
    blots = blots[np.argsort(blots[:, 0])]
    left, top, right, bottom = blots.T
    heights, unit = bottom - top, (reading.box[2] - reading.box[0]) / pixels.shape[1]
    for base in np.flatnonzero(heights[:-1] > 0.4 * len(pixels)).tolist():
        size, stop = heights[base], base + 1
        while (
            stop < len(blots)
            and bottom[stop] < bottom[base] - RAISED_BY * size
            and heights[stop] < TALLEST_EXPONENT * size
            and -0.1 * size < left[stop] - right[stop - 1] < 0.4 * size
        ):
            stop += 1
        raised = slice(base + 1, stop)
        if stop == base + 1 or heights[raised].max() < LOWEST_EXPONENT * size or top[raised].min() > top[base]:
            continue
        x0, y0, x1, y1 = map(int, (left[base + 1], top[raised].min(), right[raised].max(), bottom[raised].max()))
        # A piece of a rule is a bare stroke, and the upper half of a broken digit has its lower half beneath it.
        if y0 == 0 or x1 - x0 < 0.3 * (y1 - y0):
            continue
        if ((left < x1 - 0.1 * size) & (right > x0 + 0.1 * size) & (top >= y1) & (top < bottom[base]))[
            base + 1 :
        ].any():
            continue
        start, end = reading.box[0] + unit * x0, reading.box[0] + unit * (x1 + 0.15 * size)
        before = [mark.text for mark in reading.marks if reading.place_of(mark) < start]
        there = "".join(mark.text for mark in reading.marks if start <= reading.place_of(mark) <= end)
        # In old-style figures, a 1 between a 9 and a 4 stands higher than both.
        goes_on = reading.marks[len(before) + len(there) :][:1]
        if goes_on and goes_on[0].text.isdigit():
            continue
        if before and before[-1].isdigit() and not set(fold_text(there)) & set("'\""):
            alone = recogniser.recognise(np.pad(pixels[y0:y1, x0:x1], (y1 - y0) // 4 + 1, constant_values=WHITE))
            exponent = fold_text(alone.text())
            # A ring is a degree sign, and a piece that reads as another digit is part of a broken one.
            is_same = not there.isdecimal() or exponent.endswith(there)
            if exponent.removeprefix("-").isdecimal() and exponent != "0" and is_same:
                sureness = min(character.probability for character in alone.characters())
                reading = _spliced(reading, start, end, exponent.translate(_RAISED), sureness)
    return reading


def _spliced(reading: LineReading, start: float, end: float, text: str, probability: float) -> LineReading:
    """The reading with this text in the place of the steps between two places."""
    old = reading.lattice
    alphabet = Alphabet.of(list(dict.fromkeys([*old.alphabet.names, *text])))
    rows = np.pad(old.probabilities, ((0, 0), (0, len(alphabet.names) - len(old.alphabet.names))))
    new = np.zeros((2 * len(text), len(alphabet.names)), np.float32)
    new[1::2, BLANK] = 1
    new[np.arange(0, len(new), 2), [alphabet.codes[character] for character in text]] = probability
    before, after = reading.places < start, reading.places > end
    rows = np.vstack([rows[before], new, rows[after]])
    places = [reading.places[before], np.linspace(start, end, len(new), dtype=np.float32), reading.places[after]]
    return replace(reading, lattice=Lattice(rows, len(rows), alphabet), places=np.concatenate(places))


@cache
def _plain(character: str) -> str:
    return fold_text(character).translate(_SYMBOLS).lower().strip()


def _core_span(text: str) -> tuple[int, int]:
    """The span of a text without the punctuation around it. The point of .5 is part of the number."""
    start, end = len(text) - len(text.lstrip(_AROUND)), len(text.rstrip(_AROUND))
    if end <= start:
        return 0, len(text)
    return start - (text[start].isdigit() and text[:start].endswith(".") and not text[:start].endswith("..")), end
