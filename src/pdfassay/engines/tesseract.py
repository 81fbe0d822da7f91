"""Tesseract, driven in process by tesserocr or as a program by pytesseract. Both give the same TSV."""

import os
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from PIL.Image import Image

from pdfassay.engines.tesseract_install import choose_driver, find_tesseract
from pdfassay.errors import DocumentError, death_of
from pdfassay.ocr.settings import Driver
from pdfassay.page.model import Words

# What a picture handed to Tesseract shows: a page of any layout, lines one under another, or one line.
Shape = Literal["page", "block", "line"]
SEGMENTATION: dict[Shape, int] = {"page": 3, "block": 6, "line": 7}
SCRIPT_ONLY = 0
LSTM_ONLY, LEGACY_ONLY = 1, 0
WORD_LEVEL = "5"
# Pictures come dark on light. Left alone, Tesseract reads every poor line a second time, inverted.
READ_VARIABLES = {"invert_threshold": "0", "debug_file": os.devnull}
# Tesseract's own 50 would leave title pages and short tables without a script.
SCRIPT_VARIABLES = {"min_characters_to_try": "10", "debug_file": os.devnull}
# Each loaded model takes 20 to 60 MB.
MODELS_KEPT = 4


@dataclass(frozen=True, slots=True)
class Script:
    """What Tesseract's script detector made of a picture."""

    name: str
    confidence: float
    turn: int  # degrees clockwise that the print is turned by


class Tesseract:
    """Reads grey pictures. Raises DocumentError where Tesseract fails or takes longer than `timeout` seconds."""

    def __init__(self, driver: Driver, timeout: float) -> None:
        self.installed = find_tesseract().languages
        self._in_process = choose_driver(driver) == "tesserocr"
        self._timeout = timeout

    def read(self, image: Image, languages: str, shape: Shape, dpi: int) -> Words:
        """The words on a picture, with boxes in its pixels."""
        if not self._in_process:
            options = f"--oem {LSTM_ONLY} --psm {SEGMENTATION[shape]} --dpi {dpi}"
            return parse_tsv(self._run("image_to_data", image, languages, options, READ_VARIABLES))
        api = _show(image, languages, SEGMENTATION[shape], dpi)
        # No time limit here: the worker that this runs in is ended when it overruns.
        if not api.Recognize():
            raise DocumentError("crashed", "Tesseract could not read the picture.")
        return parse_tsv(api.GetTSVText(0))

    def detect_script(self, image: Image, dpi: int) -> Script | None:
        """None where the detector is not installed, or finds too few characters."""
        if "osd" not in self.installed:
            return None
        if self._in_process:
            found = _show(image, "osd", SCRIPT_ONLY, dpi).DetectOrientationScript()
            return Script(found["script_name"], found["script_conf"], found["orient_deg"]) if found else None
        answer = self._run("image_to_osd", image, "osd", f"--dpi {dpi}", SCRIPT_VARIABLES)
        fields = dict(line.split(": ", 1) for line in answer.splitlines() if ": " in line)
        if "Script" not in fields:
            return None
        return Script(fields["Script"], float(fields["Script confidence"]), int(fields["Orientation in degrees"]))

    def _run(self, function: str, image: Image, languages: str, options: str, variables: dict[str, str]) -> str:
        import pytesseract

        pytesseract.pytesseract.tesseract_cmd = find_tesseract().program
        # pytesseract saves a picture in the format it names, and PNG would cost more than a short line's reading.
        image = image.copy()
        image.format = "PPM"
        options += "".join(f" -c {name}={value}" for name, value in variables.items() if name != "debug_file")
        try:
            return str(getattr(pytesseract, function)(image, lang=languages, config=options, timeout=self._timeout))
        except pytesseract.TesseractError as error:
            if "Too few characters" in error.message:
                return ""
            if error.status < 0:
                raise death_of("Tesseract", error.status) from error
            raise DocumentError("crashed", f"Tesseract ended with status {error.status}. {error.message}") from error
        except RuntimeError as error:  # how pytesseract reports its time limit
            raise DocumentError("timed_out", f"Tesseract took more than {self._timeout:g} s.") from error
        except OSError as error:
            raise DocumentError("crashed", f"Tesseract gave no result: {error}") from error


def parse_tsv(tsv: str) -> Words:
    """Fields: level, page, block, paragraph, line, word, left, top, width, height, confidence, text. No quoting."""
    rows = [row.split("\t", 11) for row in tsv.split("\n")]
    rows = [row for row in rows if len(row) == 12 and row[0] == WORD_LEVEL and row[11].strip()]
    numbers = np.array([row[2:11] for row in rows], np.float32).reshape(-1, 9)
    new_line = np.diff(numbers[:, :3], axis=0, prepend=numbers[:1, :3]).any(axis=1)
    boxes = np.hstack([numbers[:, 4:6], numbers[:, 4:6] + numbers[:, 6:8]])
    return Words([row[11].strip() for row in rows], boxes, np.cumsum(new_line, dtype=np.int32), numbers[:, 8].copy())


def _show(image: Image, languages: str, segmentation: int, dpi: int) -> Any:
    api = _loaded(languages)
    api.SetPageSegMode(segmentation)
    api.SetImageBytes(image.tobytes(), image.width, image.height, 1, image.width)
    api.SetSourceResolution(dpi)
    return api


@lru_cache(MODELS_KEPT)
def _loaded(languages: str) -> Any:
    import tesserocr

    engine, variables = (LEGACY_ONLY, SCRIPT_VARIABLES) if languages == "osd" else (LSTM_ONLY, READ_VARIABLES)
    try:
        return tesserocr.PyTessBaseAPI(f"{find_tesseract().models}/", languages, oem=engine, variables=variables)
    except RuntimeError as error:
        raise DocumentError("crashed", f"Tesseract cannot load its model for {languages}: {error}") from error
