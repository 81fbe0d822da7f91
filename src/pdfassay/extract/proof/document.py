"""Proving the pages of one document. Each distinct glyph of each font is judged once."""

import unicodedata
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pymupdf
from pymupdf import mupdf

from pdfassay.engines.mupdf.fonts import Font
from pdfassay.engines.mupdf.marks import PROVED, Doubt, Indexes, Marks, read_marks
from pdfassay.engines.mupdf.patches import Painter
from pdfassay.engines.mupdf.trace import NO_GLYPH, Fonts, Trace, match_marks, trace_glyphs
from pdfassay.extract.proof.glyphs import ALPHABETIC, INKLESS, UNMAPPED, Outcome, Verdict, is_provable, judge
from pdfassay.extract.proof.ink import read_ink
from pdfassay.page.reasons import Reason

DOUBTS = {Outcome.UNSURE: Reason.UNPROVED_GLYPH, Outcome.WRONG: Reason.WRONG_GLYPH}
# Three quarters of a font's glyphs are about this high or less, in ems. A Type 3 font may state any size at all.
USUAL_HEIGHT, USUAL_HEIGHTS = 0.7, (0.4, 1.2)
TWIN_VOTES, TWIN_SHARE = 2, 0.9  # the neighbours that must agree
MOST_GLYPHS = 10_000  # distinct ones in a part of a document; further ones stay unchecked
NO_WIDTH = 0.01  # points
SPACE_WIDTH = 0.15  # ems; a narrower blank glyph parts no words


class Glyph(NamedTuple):
    font: Font
    number: int
    claim: str  # the text that the layer gives for it


Uses = dict[Glyph, list[int]]  # where each stands in a page's marks


class DocumentProver:
    def __init__(self) -> None:
        self.fonts: Fonts = {}
        self.sized: dict[Font, Font] = {}
        self.standard: dict[Font, bool] = {}
        self.verdicts: dict[Glyph, Verdict] = {}

    def read_ink(self, painter: Painter, marks: Marks) -> Marks:
        return read_ink(painter, marks)

    def prove_glyphs(self, page: pymupdf.Page, marks: Marks) -> Marks:
        trace = trace_glyphs(page, self.fonts)
        if _has_false_actual_text(trace):
            marks = read_marks(page.this, mupdf.FZ_STEXT_CLIP | mupdf.FZ_STEXT_IGNORE_ACTUALTEXT)
        self._meet_fonts(trace)
        items = match_marks(trace, marks)
        uses = _uses(trace, marks, items)
        verdicts = {glyph: self._verdict(glyph) for glyph in uses}
        _spare_other_scripts(verdicts)
        self._settle_twins(verdicts, uses, marks)
        return _applied(verdicts, uses, marks, items)

    def _settle_twins(self, verdicts: dict[Glyph, Verdict], uses: Uses, marks: Marks) -> None:
        """Choose among look-alikes such as o, O and 0 by the kind of character that a glyph always stands beside."""
        if not any(verdict.twins for verdict in verdicts.values()):
            return
        kinds = np.full(len(marks.codes) + 1, "  ")
        for glyph, (outcome, seen, _) in verdicts.items():
            if outcome in (Outcome.PROVED, Outcome.CORRECTED):
                kinds[uses[glyph]] = unicodedata.category((seen or glyph.claim)[-1])
        for glyph, verdict in verdicts.items():
            if verdict.twins:
                before, after = kinds[np.array(uses[glyph]) - 1], kinds[np.array(uses[glyph]) + 1]
                # A capital may begin a word of small letters.
                votes = {
                    "Ll": ((before == "Ll") * (1 + (after == "Ll"))).sum(),
                    "Lu": ((after == "Lu") * (1 + (before == "Lu"))).sum(),
                    "Nd": (before == "Nd").sum() + (after == "Nd").sum(),
                }
                counts = {twin: votes.get(unicodedata.category(twin), 0) for twin in verdict.twins}
                twin = max(counts, key=counts.__getitem__)
                if counts[twin] >= max(TWIN_VOTES, TWIN_SHARE * sum(votes.values())):
                    verdicts[glyph] = self.verdicts[glyph] = Verdict(Outcome.CORRECTED, twin)

    def _meet_fonts(self, trace: Trace) -> None:
        for number, font in enumerate(trace.fonts):
            if font not in self.sized:
                self.standard[font] = font.is_substitute or font.is_standard()
                self.sized[font] = _sized(font, np.unique(trace.glyph[trace.font == number])) if font.is_type3 else font

    def _verdict(self, glyph: Glyph) -> Verdict:
        if glyph not in self.verdicts:
            font, number, claim = glyph
            if self.standard[font] and len(claim) == 1 and font.glyph_of(claim) == number > 0:
                verdict = Verdict(Outcome.PROVED)
            elif len(self.verdicts) >= MOST_GLYPHS:
                verdict = Verdict(Outcome.UNCHECKED)
            else:
                verdict = judge(self.sized[font].draw(number), claim)
            if font.is_substitute and verdict.outcome != Outcome.PROVED:
                # What MuPDF draws for a font that the PDF lacks may be its own mistake.
                is_text = claim.isalnum() and verdict.outcome not in (Outcome.BLANK, Outcome.UNCHECKED)
                verdict = Verdict(Outcome.UNSURE, verdict.seen) if is_text else Verdict(Outcome.UNCHECKED)
            self.verdicts[glyph] = verdict
        return self.verdicts[glyph]


def _uses(trace: Trace, marks: Marks, items: Indexes) -> Uses:
    heads = (items >= 0).nonzero()[0]
    drawn = items[heads]
    keys = zip(
        trace.font[drawn].tolist(), trace.glyph[drawn].tolist(), _claims(trace, marks, heads, drawn), strict=True
    )
    places = defaultdict(list)
    for key, head in zip(keys, heads.tolist(), strict=True):
        places[key].append(head)
    return {Glyph(trace.fonts[font], number, claim): used for (font, number, claim), used in places.items()}


def _spare_other_scripts(verdicts: dict[Glyph, Verdict]) -> None:
    """Many letters and digits of a script that has no templates look like a Latin letter or a sign."""
    foreign = {font for font, _, claim in verdicts if claim.isalpha() and not is_provable(claim)}
    for glyph, (outcome, seen, _) in verdicts.items() if foreign else ():
        if outcome in (Outcome.PROVED, Outcome.BLANK) or (glyph.claim + (seen or "?")).isdecimal():
            continue
        if glyph.font in foreign or glyph.claim.isdecimal():
            verdicts[glyph] = Verdict(Outcome.WRONG if INKLESS.fullmatch(glyph.claim) else Outcome.UNCHECKED)


def _applied(verdicts: dict[Glyph, Verdict], uses: Uses, marks: Marks, items: Indexes) -> Marks:
    """The marks with each glyph's check, and with the corrections made."""
    inking = {glyph.font for glyph, verdict in verdicts.items() if verdict.outcome != Outcome.BLANK}
    widths = (marks.boxes[:, 2:] - marks.boxes[:, :2]).min(axis=1)
    # Marks and the further letters of a ligature have no glyph of their own.
    rides = np.append((items < 0) & (widths < NO_WIDTH), False)
    texts: dict[int, str] = {}
    unpainted: list[int] = []
    for glyph, (outcome, seen, _) in verdicts.items():
        used, claim = uses[glyph], glyph.claim
        if outcome in DOUBTS:
            marks.checks[used] = marks.check_for(Doubt(DOUBTS[outcome], seen))
            if INKLESS.fullmatch(claim):
                texts |= dict.fromkeys(used, "\ufffd")
        elif outcome == Outcome.BLANK and not INKLESS.fullmatch(claim):
            if glyph.font in inking or UNMAPPED.search(claim):
                wide = widths[used] > SPACE_WIDTH * marks.style("size", np.array(used))
                texts |= {head: " " if parts else "" for head, parts in zip(used, wide, strict=True)}
            else:
                unpainted += used  # a font without ink, as in an OCR layer
        elif outcome != Outcome.UNCHECKED:
            marks.checks[used] = PROVED
            if seen:
                further = (head + i for head in used for i in range(1, len(claim)))
                texts |= {mark: "" for mark in further if rides[min(mark, len(items))]} | dict.fromkeys(used, seen)
    before = np.maximum.accumulate(np.where(items >= 0, np.arange(len(items)), 0))
    marks.checks[rides[:-1]] = marks.checks[before[rides[:-1]]]
    return _unpainted(marks, unpainted).respelled(texts)


def _sized(font: Font, glyphs: Indexes) -> Font:
    heights = [height for glyph in glyphs[glyphs >= 0].tolist() if (height := font.height(glyph))]
    usual = float(np.percentile(heights, 75)) if heights else USUAL_HEIGHT
    return font if USUAL_HEIGHTS[0] < usual < USUAL_HEIGHTS[1] else replace(font, scale=USUAL_HEIGHT / usual)


def _claims(trace: Trace, marks: Marks, heads: Indexes, items: Indexes) -> list[str]:
    """What the layer says for each glyph: its character, with the further letters of a ligature."""
    claims = list(map(chr, marks.codes[heads].tolist()))
    glyphs, widths = np.append(trace.glyph, 0), np.append(marks.boxes[:, 2] - marks.boxes[:, 0], np.float32(1))
    drawn, is_head = (glyphs != NO_GLYPH).nonzero()[0], np.zeros(len(widths), bool)
    is_head[heads] = True
    for i in (glyphs[items + 1] == NO_GLYPH).nonzero()[0].tolist():
        end = drawn[drawn.searchsorted(items[i], "right")]
        claims[i] += "".join(map(chr, trace.codes[items[i] + 1 : end].clip(0).tolist()))
    # ActualText may give the letters of a ligature that its font does not map.
    for i in ((marks.codes[heads] != trace.codes[items]) & (glyphs[items + 1] != NO_GLYPH)).nonzero()[0].tolist():
        mark = heads[i] + 1
        while widths[mark] < NO_WIDTH and not is_head[mark] and chr(marks.codes[mark]).isalpha():
            claims[i] += chr(marks.codes[mark])
            mark += 1
    return claims


def _has_false_actual_text(trace: Trace) -> bool:
    """Whether some ActualText has other letters or digits than its glyphs, which are mapped and can be proved."""
    for start, end, actual in trace.actual_texts:
        own = "".join(map(chr, trace.codes[start:end].clip(0).tolist()))
        if ALPHABETIC.fullmatch(own) and not UNMAPPED.search(own) and _letters(own) != _letters(actual):
            return True
    return False


def _letters(text: str) -> list[str]:
    """Without case or accents. A hyphen or a point counts only in text that has a digit."""
    plain = unicodedata.normalize("NFKD", text).casefold().replace("−", "-")
    signs = "-.," if any(map(str.isdigit, plain)) else ""
    return [character for character in plain if character.isalnum() or character in signs]


def _unpainted(marks: Marks, glyphs: list[int]) -> Marks:
    """With these glyphs in spans that leave no ink."""
    if not glyphs:
        return marks
    copied, span = marks.spans.copy(), marks.span.copy()
    copied["painted"] = False
    span[glyphs] += len(copied)
    return replace(marks, span=span, spans=np.concatenate((marks.spans, copied)))
