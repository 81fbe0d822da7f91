"""Small PDFs for the tests of the text layer, and what extraction and scoring make of them."""

from typing import NamedTuple

import pymupdf
from layout.made_pages import LEFT, drawn

from pdfassay.extract.parts import read_part
from pdfassay.page.model import Damage, Page, Role
from pdfassay.page.scores import Score
from pdfassay.quality.scoring import score_document
from pdfassay.quality.settings import ScoringSettings
from pdfassay.runtime.codec import from_table
from pdfassay.settings.run import LimitSettings


def line(operators):
    return drawn(f"BT /helv 11 Tf 72 700 Td {operators} ET")


def map_font(page, mapping, font=0, digits=2):
    """Give a font a ToUnicode table, from character codes to UTF-16 in hexadecimal."""
    pdf, table = page.parent, page.parent.get_new_xref()
    pairs = " ".join(f"<{ord(code):0{digits}x}> <{target}>" for code, target in mapping.items())
    codes = f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange"
    pdf.update_object(table, "<<>>")
    pdf.update_stream(table, f"begincmap {codes} {len(mapping)} beginbfchar {pairs} endbfchar endcmap".encode())
    pdf.xref_set_key(page.get_fonts()[font][0], "ToUnicode", f"{table} 0 R")
    return page


def with_unicode(mapping, operators):
    return map_font(line(operators), mapping)


def with_prose(page):
    page.insert_textbox((72, 300, 520, 500), LEFT, fontname="tiro")
    return page


class Result(NamedTuple):
    page: Page
    score: Score

    @property
    def text(self) -> str:
        """Without the overlays, and with single spaces."""
        reading = self.page.reading
        overlays = reading.lines_of(Role.STRUCK_OUT, Role.WATERMARK, Role.STAMP, Role.LINE_NUMBER)
        return " ".join(" ".join(text for n, text in enumerate(reading.lines, 1) if n not in overlays).split())

    @property
    def damage(self) -> list[Damage]:
        return self.page.damage + self.score.damage

    @property
    def listed(self) -> list[tuple[str, str]]:
        return [(found.kind, found.text) for found in self.damage]

    def words_of(self, role: Role) -> list[str]:
        return [word for n in self.page.reading.lines_of(role) for word in self.page.reading.lines[n - 1].split()]


def extracted(page: pymupdf.Page, folder, prove=True) -> Result:
    page.parent.save(folder / "made.pdf")
    (first, *_) = from_table(Page, read_part(folder / "made.pdf", "pdf", 1, "auto", LimitSettings(), prove))
    return Result(first, *score_document([first.reading], [first.surface], ScoringSettings(), frozenset()))
