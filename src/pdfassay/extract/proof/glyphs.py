"""Whether a glyph draws the character that the text layer claims for it, and if not, which one it draws.

Template matching settles most glyphs. The recogniser is asked about the rest, and must agree to a new letter or digit
unless that matches a template all but exactly.
"""

import math
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from pdfassay.engines.mupdf.fonts import EM, SANS_SERIF, SERIF, Bitmap, overlaid, text_fonts
from pdfassay.engines.recogniser import Lattice, knows, recognise
from pdfassay.extract.proof.templates import ORNAMENTS, Features, features, likeness, rank, templates_of


class Outcome(Enum):
    PROVED = auto()
    CORRECTED = auto()
    UNCHECKED = auto()  # there is nothing to hold it against
    UNSURE = auto()
    WRONG = auto()
    BLANK = auto()  # it draws nothing


class Verdict(NamedTuple):
    outcome: Outcome
    seen: str | None = None  # the correction, or else the likeliest reading
    twins: str = ""  # look-alikes, one of which it surely is. Only its neighbours can tell which.


# Characters that many typefaces draw alike. One passes for another.
DASHES = "-‐‑‒–—―−\xad"
LOOK_ALIKES = (
    *(DASHES, "'’‘′`´ʼ", '"“”″', "lI1|", "O0o", "aɑ", "gɡ"),
    *("•·●∙⋅", "○◦o", "×x", "~∼˜", "^ˆ", "*∗", "°˚º", "∅Ø", "✓✔", "✗✘"),
)
SAME_AS_DIGIT = {"o": "0", "l": "1"}  # in old-style figures, and on typewriters
# Signs that change what a number says. Any other need only not be a letter, a digit or one of these.
SIGNS = frozenset(".,:/+-−–—±×÷=<>≤≥≠≈%‰$€£¥°")
ALPHABETIC = regex.compile(r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}\p{Inherited}]+")
IDEOGRAPHIC = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]")
# Spaces and invisible controls. A soft hyphen is drawn at the end of a line.
INKLESS = regex.compile(r"(?:(?!\xad)[\s\p{Cf}])+")
UNMAPPED = regex.compile(r"[\ufffd\p{Co}\p{Cc}\p{Cs}\p{Cn}]")

# Likenesses, from 0 to 1. A sound glyph has 0.99 to its own character, and 0.94 in one case of ten.
FAIR, GOOD, CLOSE, EXACT = 0.88, 0.92, 0.95, 0.975
# Leads of one character's likeness over another's.
TIE, CLEAR, WIDE = 0.012, 0.04, 0.1
# Small capitals, old-style figures and superiors stand at other heights, so a letter or digit loses no more than this.
HEIGHT_ALLOWANCE = 0.005
DASH_WIDTHS = (0.38, 0.8)  # ems: between a hyphen, a minus and a long dash
# Probabilities from the recogniser.
LIKELY, SURE = 0.3, 0.8


def is_provable(claim: str) -> bool:
    """Whether its script has templates or is known to the recogniser."""
    return bool(ALPHABETIC.fullmatch(claim) or IDEOGRAPHIC.fullmatch(claim))


def judge(bitmap: Bitmap | None, claim: str) -> Verdict:
    """Remembered by the picture, so that a font is checked once however many documents embed it."""
    if bitmap is None:
        return Verdict(Outcome.BLANK)
    return _judge(bitmap.ink.tobytes(), len(bitmap.ink), bitmap.left, bitmap.top, claim)


@lru_cache(maxsize=20_000)
def _judge(ink: bytes, rows: int, left: int, top: int, claim: str) -> Verdict:
    bitmap = Bitmap(np.frombuffer(ink, np.uint8).reshape(rows, -1), left, top)
    glyph = features([bitmap])
    if INKLESS.fullmatch(claim):
        return _corrected(bitmap, rank(glyph), Verdict(Outcome.WRONG))
    if UNMAPPED.search(claim):
        return _corrected(bitmap, rank(glyph), Verdict(Outcome.UNCHECKED))
    is_ideograph = bool(IDEOGRAPHIC.fullmatch(claim))
    own = _likeness_to(glyph, claim) if is_provable(claim) else None
    if own is None:
        return Verdict(Outcome.UNCHECKED)
    if own >= 1 - TIE:  # No other character can lead by more.
        return Verdict(Outcome.PROVED)
    ranking = rank(glyph)
    best, top_score = next(iter(ranking.items()))
    lead = top_score - own
    if lead <= TIE and own >= (CLOSE if is_ideograph else FAIR):
        return Verdict(Outcome.PROVED)
    is_text = claim in SIGNS or any(map(str.isalnum, claim))
    is_plainly_other = top_score >= CLOSE and lead >= CLEAR
    if not is_text and not (is_plainly_other and (best.isalnum() or best in SIGNS)):
        return Verdict(Outcome.PROVED)
    is_ruled_out = is_plainly_other and (lead >= WIDE or _is_read_as(bitmap, best, False, LIKELY))
    if not is_ruled_out and _is_read_as(bitmap, claim, True, LIKELY):
        return Verdict(Outcome.PROVED)
    if is_ideograph and not is_plainly_other:
        read = _recognise_between(bitmap, "").characters()
        is_other = len(read) == 1 and read[0].probability >= SURE and own < FAIR and knows(claim)
        return Verdict(Outcome.WRONG, read[0].text) if is_other else Verdict(Outcome.UNCHECKED)
    doubt = Verdict(Outcome.WRONG if lead >= WIDE else Outcome.UNSURE, best if top_score >= FAIR else None)
    if is_plainly_other or lead >= WIDE:
        return _corrected(bitmap, ranking, doubt)
    return doubt if all(map(knows, _plain(claim))) else Verdict(Outcome.UNCHECKED)


def _corrected(bitmap: Bitmap, ranking: dict[str, float], otherwise: Verdict) -> Verdict:
    readings = _readings(bitmap, ranking)
    return (
        Verdict(Outcome.CORRECTED, readings[0]) if len(readings) == 1 else otherwise._replace(twins="".join(readings))
    )


def _plain(claim: str) -> str:
    """A ligature as its letters, a mathematical or raised letter as an ordinary one."""
    return unicodedata.normalize("NFKC", claim).strip() or claim


def _alike(text: str) -> list[str]:
    """What a glyph for this text may look like. Capitals stand for small letters in many display faces."""
    families = [member for family in LOOK_ALIKES if text in list(family) for member in family]
    return list(dict.fromkeys([text, text.upper(), *families]))


def _likeness_to(glyph: Features, claim: str) -> float | None:
    """None if no font at hand has the character."""
    scores = []
    for text in {claim, *_alike(_plain(claim))}:
        if templates := templates_of(text):
            cosine, penalty = likeness(glyph, templates)
            scores.append((cosine - (np.minimum(penalty, HEIGHT_ALLOWANCE) if text.isalnum() else penalty)).max())
    return float(max(scores)) if scores else None


def read_glyph(bitmap: Bitmap) -> str | None:
    """The character that some ink draws, if that is sure."""
    readings = _readings(bitmap, rank(features([bitmap])))
    return readings[0] if len(readings) == 1 else None


def _readings(bitmap: Bitmap, ranking: dict[str, float]) -> list[str]:
    """The text that a glyph surely draws, or the look-alikes that it is surely one of, or nothing."""
    (best, top_score), *others = ranking.items()
    rivals = [text for text, score in others if top_score - score < (TIE if top_score >= CLOSE else CLEAR)]
    if top_score < GOOD:
        return []
    if top_score >= CLOSE and not best.isalnum():
        if best in DASHES and all(rival in DASHES for rival in rivals):
            return ["-−—"[int(np.searchsorted(DASH_WIDTHS, bitmap.ink.shape[1] / EM))]]
        # Which tick or bullet it is changes nothing.
        return [best] if {*_alike(best), *(ORNAMENTS if best in ORNAMENTS + "•" else "")}.issuperset(rivals) else []
    twins = [
        text for text in (*rivals, *SAME_AS_DIGIT.get(best, "")) if text in _alike(best) or text == best.swapcase()
    ]
    if not twins and top_score >= EXACT and top_score - others[0][1] >= 2 * TIE:
        return [best]
    if twins:
        # Which quotation mark it is changes nothing.
        readings = [best, *twins] if any(map(str.isalnum, twins)) else [best]
        return list(dict.fromkeys(readings)) if _is_read_as(bitmap, best, True, SURE) else []
    likely = [text for text in (best, *rivals) if _is_read_as(bitmap, text, not rivals, SURE)]
    return likely if len(likely) == 1 else []


def _is_read_as(bitmap: Bitmap, text: str, alike: bool, probability: float) -> bool:
    """Whether the recogniser reads a glyph as this text, or as one that is `alike`.

    It stands between two letters or digits, which show the recogniser the line.
    """
    text = _plain(text)
    items = ["".join([*_alike(one), one.lower()]) if alike else one for one in text]
    neighbours = ("",) if IDEOGRAPHIC.fullmatch(text) else "nt" if text.isalpha() else "44"
    return any(
        _recognise_between(bitmap, beside, face).log_probability([*beside, *items, *beside]) >= math.log(probability)
        for beside, face in zip(neighbours, (SERIF, SANS_SERIF), strict=False)
    )


def _recognise_between(bitmap: Bitmap, beside: str, face: int = SERIF) -> Lattice:
    parts, gap = [bitmap._replace(left=0)], EM // 8
    if neighbour := text_fonts()[face].draw_text(beside):
        left, right = -gap - neighbour.ink.shape[1], bitmap.ink.shape[1] + gap
        parts += [neighbour._replace(left=left), neighbour._replace(left=right)]
    line = overlaid(parts)
    above, below = max(line.top + EM, gap), max(EM // 3 - line.top - len(line.ink), gap)
    return recognise(255 - np.pad(line.ink, ((above, below), (2 * gap, 2 * gap))))
