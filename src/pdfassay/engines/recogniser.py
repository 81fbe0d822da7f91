"""PP-OCR's recogniser, from RapidOCR's wheel: it reads one upright line, and weighs any text against it.

It knows Latin and Greek letters, Chinese and Japanese, and many signs. Its output is a CTC lattice: for each step
along the line, a probability for every character and for the blank.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import metadata
from itertools import pairwise
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from pdfassay.engines.onnx_models import open_session, quantised, rapidocr_model

MODEL = "PP-OCRv6_rec_small.onnx"
HEIGHT = 48  # pixels that a line is scaled to
STEP = 8  # pixels of that for each step of the lattice
# Time and memory grow with the width. A longer line is squeezed.
NARROWEST, WIDEST = 32, 4000
BLANK = 0

# The pool of workers is the parallelism.
cv2.setNumThreads(1)


class Character(NamedTuple):
    text: str
    probability: float
    position: float  # of its middle, as a share of the line's width


class Alphabet(NamedTuple):
    names: Sequence[str]  # the character of each column; the first is the blank
    codes: dict[str, int]  # the column of each character

    @classmethod
    def of(cls, names: Sequence[str]) -> "Alphabet":
        return cls(names, {name: code for code, name in enumerate(names) if name})


@cache
def _alphabet() -> Alphabet:
    return Alphabet.of(["", *_session().get_modelmeta().custom_metadata_map["character"].splitlines(), " "])


@dataclass(frozen=True, slots=True)
class Lattice:
    probabilities: NDArray[np.float32]  # a row for each step, a column for the blank and for each character
    steps: float  # that the line itself covers; the rest is padding
    alphabet: Alphabet = field(default_factory=_alphabet)

    def pruned(self, least: float) -> "Lattice":
        """Without the columns of the characters that never reach this probability, which are nearly all."""
        kept = self.probabilities.max(axis=0) >= least
        kept[[BLANK, self.alphabet.codes[" "]]] = True
        names = [self.alphabet.names[code] for code in np.flatnonzero(kept).tolist()]
        return Lattice(self.probabilities[:, kept], self.steps, Alphabet.of(names))

    def characters(self) -> list[Character]:
        """The likeliest character at each step, without blanks and repeats (greedy CTC decoding)."""
        best, names = self.probabilities.argmax(axis=1), self.alphabet.names
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        return [
            Character(
                names[best[start]],
                float(self.probabilities[start:stop, best[start]].max()),
                min((start + stop) / 2 / self.steps, 1.0),
            )
            for start, stop in zip(starts, [*starts[1:], len(best)], strict=True)
            if best[start] != BLANK
        ]

    def text(self) -> str:
        return "".join(character.text for character in self.characters()).strip()

    def log_probability(self, text: Sequence[str]) -> float:
        """How well the line bears out a text, spaces aside (the CTC forward algorithm).

        Each item of `text` is a character, or several that are equally good at that place, such as "-−".
        The result is minus infinity where the recogniser knows none of an item's characters.
        """
        codes = self.alphabet.codes
        items = [{codes[one] for one in item if one in codes} for item in text if not item.isspace()]
        # States alternate between a blank and an item. A space counts as a blank.
        blank = (self.probabilities[:, BLANK] + self.probabilities[:, codes[" "]]).tolist()
        emitted = [blank]
        for item in items:
            emitted += [list(map(sum, self.probabilities[:, list(item)].tolist())), blank]
        moves = [(state, state + 1)[: len(emitted) - state] for state in range(len(emitted))]
        for index, (item, following) in enumerate(pairwise(items)):
            moves[2 * index + 1] += (2 * index + 3,) * item.isdisjoint(following)
        # Few states can be reached at any step, so a dictionary is quicker than an array.
        reached, total = {0: 1.0}, 0.0
        for step in range(len(blank)):
            arriving: dict[int, float] = {}
            for state, chance in reached.items():
                for target in moves[state]:
                    if emission := emitted[target][step]:
                        arriving[target] = arriving.get(target, 0.0) + chance * emission
            if not (mass := sum(arriving.values())):
                return -math.inf
            reached, total = {state: chance / mass for state, chance in arriving.items()}, total + math.log(mass)
        finished = reached.get(len(emitted) - 1, 0.0) + reached.get(len(emitted) - 2, 0.0)
        return total + math.log(finished) if finished else -math.inf


def recognise(line: NDArray[np.uint8]) -> Lattice:
    """Read a grey picture of one upright line, dark on light, with a margin of about a fifth of its height."""
    height, width = line.shape
    scaled = int(np.clip(round(width * HEIGHT / height), 1, WIDEST))
    pixels = cv2.resize(line, (scaled, HEIGHT), interpolation=cv2.INTER_AREA if height > HEIGHT else cv2.INTER_LINEAR)
    batch = np.zeros((1, 3, HEIGHT, max(NARROWEST, -(-scaled // STEP) * STEP)), np.float32)
    batch[..., :scaled] = pixels / np.float32(127.5) - 1
    network = _session()
    return Lattice(network.run(None, {network.get_inputs()[0].name: batch})[0][0], scaled / STEP)


def knows(character: str) -> bool:
    """Whether the recogniser can ever answer with this character."""
    return character in _alphabet().codes


@cache
def recogniser_versions() -> dict[str, str]:
    """What decides its answers, for the keys of cached work."""
    return {"model": f"{MODEL} in 8 bits"} | {
        package: metadata.version(package) for package in ("rapidocr", "onnxruntime")
    }


@cache
def _session() -> Any:
    return open_session(quantised(rapidocr_model(MODEL)))
