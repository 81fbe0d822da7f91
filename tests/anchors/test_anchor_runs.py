"""The whole workflow on a small corpus with anchors."""

import pymupdf
import pytest
from pdfs import PROSE, write_pdf
from runs import Project

TRUE = "The concentrate assayed 41.9 per cent copper from 250 samples."
AGAIN = "Smelter returns for the concentrate confirm 41.9 per cent copper."
LIE = TRUE.replace("41.9", "47.9")
ANCHORS = f"""id,document,page,quote
sound,honest.pdf,1,{TRUE}
lie,lying,1,{LIE}
moved,honest,2,{TRUE}
grep,chunks,,signed by Person_1 in May
locked,locked,1,{TRUE}
nowhere,missing,1,{TRUE}
"""


def write_lying_pdf(path, pages):
    """Its font shows 1 where the text layer says 7, and 7 where it says 1."""
    pdf = pymupdf.open("pdf", write_pdf(path, pages).read_bytes())
    swap = {ord("1"): ord("7"), ord("7"): ord("1")}
    pairs = " ".join(f"<{code:02x}> <{swap.get(code, code):04x}>" for code in range(32, 127))
    mapping = pdf.get_new_xref()
    pdf.update_object(mapping, "<<>>")
    cmap = f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange 95 beginbfchar {pairs} endbfchar endcmap"
    pdf.update_stream(mapping, cmap.encode())
    for font in {font[0] for page in pdf for font in page.get_fonts()}:
        pdf.xref_set_key(font, "ToUnicode", f"{mapping} 0 R")
    pdf.save(path)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("anchors"))
    pages = [f"{PROSE[0]}\n{TRUE}", f"{AGAIN}\n{PROSE[1]}"]
    write_pdf(project.pdfs / "honest.pdf", pages)
    write_lying_pdf(project.pdfs / "lying.pdf", pages)
    write_pdf(project.pdfs / "locked.pdf", pages, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="unknown")
    for name, content in {
        "anchors/anchors.csv": ANCHORS,
        "texts/chunks.json": '[{"text": "The lease was signed by\\Person_1 in May of that year."}]',
        "hazards.md": "The appendix has another author.\x1b",
    }.items():
        (project.data / name).parent.mkdir(exist_ok=True)
        (project.data / name).write_text(content)
    project.run_here(quality="standard")
    project.anchors, project.figures = project.table("anchors").set_index("id"), project.table("figures")
    return project


def test_every_anchor_has_its_verdict(corpus):
    assert corpus.anchors.status.to_dict() == {
        "sound": "verified",
        "lie": "not_found",
        "moved": "wrong_page",
        "grep": "damaged",
        "locked": "unreadable",
        "nowhere": "unknown_document",
    }
    assert "encrypted" in corpus.anchors.reason["locked"]
    sound = corpus.anchors.loc["sound"]
    assert sound.box_page == 1 and 60 < sound.box_left < sound.box_right and sound.box_top < sound.box_bottom


def test_a_lying_font_is_caught_with_both_readings(corpus):
    assert "47.9" in corpus.anchors.reason["lie"] and "41.9" in corpus.anchors.reason["lie"]
    figures = corpus.figures.set_index(["id", "figure"])[["second_occurrence", "image_reading", "usable"]]
    assert not figures.usable["lie", "47.9"]
    assert figures.loc["sound", "41.9"].tolist() == [True, "41.9", True]


def test_the_index_lists_the_broken_chunk_file_and_the_hazards(corpus):
    index = (corpus.results / "text" / "INDEX.md").read_text()
    assert "line 1, column 35" in index and "The appendix has another author.\ufffd" in index


def test_the_corrected_copy_verifies(corpus):
    anchors = corpus.data / "anchors" / "anchors.csv"
    assert anchors.read_text() == ANCHORS
    anchors.write_bytes((corpus.results / "anchors" / "anchors.csv").read_bytes())
    corpus.run_here(quality="standard")
    moved = corpus.table("anchors").set_index("id").loc["moved"]
    assert (moved.status, moved.page, moved.given_handle_ok) == ("verified", 1, True)
