import json
import re
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.errors import InputError
from pdfassay.export.corrections import Corrector
from pdfassay.export.fingerprints import fingerprint
from pdfassay.inputs.corrections import read_corrections
from pdfassay.page.model import Damage, Role
from pdfassay.page.plain import from_plain_text
from pdfassay.page.reasons import Reason
from pdfassay.page.scores import Score
from pdfassay.page.served import ServedPage
from pdfassay.runtime.decisions import Correction

TEXT = "The vein ran 7.8 oz for 112 feet, and\nthen -3 oz for 12 feet.\n\nHole   Depth\nA      31O\nB      45O"


def corrected(*corrections, damaged=()):
    spans = np.array([word.span() for word in re.finditer(r"\S+", TEXT)], np.int32)
    boxes = np.array([(start, 0, end, 9) for start, end in spans], np.float32)
    reading = replace(
        from_plain_text(TEXT, "ocr"), spans=spans, boxes=boxes, confidences=np.zeros(len(spans), np.float32)
    )
    damage = [
        Damage.at(Reason.UNCONFIRMED_NUMBER, reading, TEXT.index(word), TEXT.index(word) + len(word))
        for word in damaged
    ]
    page = ServedPage("a", 1, reading, None, Score("BAD", True, 20), damage, None, False)
    corrector = Corrector([Correction("a", 1, *fields) for fields in corrections])
    corrector([page])
    return page, [row.status for row in corrector.rows]


def listed(page):
    return [page.reading.text[one.start : one.end] for one in page.damage]


def test_a_correction_clears_the_damage_in_it_and_no_other():
    page, statuses = corrected(("7.8", "7.35"), ("31O", "31O"), damaged=["7.8", "112", "31O", "45O"])
    assert (statuses, page.reading.text, listed(page)) == (["applied"] * 2, TEXT.replace("7.8", "7.35"), ["112", "45O"])
    assert [page.reading.text[start:end] for start, end in page.reading.typed] == ["7.35", "31O"]
    assert page.score.quarantined


@pytest.mark.parametrize(
    ("correction", "status"),
    [
        (("feet", "ft"), "ambiguous"),
        (("7", "1"), "not_found"),
        (("3", "8"), "not_found"),
        (("ran 7.3", "ran 7.8"), "not_needed"),
    ],
)
def test_a_correction_that_does_not_apply_changes_nothing(correction, status):
    page, statuses = corrected(correction)
    assert (statuses, page.reading.text) == ([status], TEXT)


def test_a_number_is_never_found_inside_another():
    assert corrected(("12", "13"))[0].reading.text == TEXT.replace(" 12 ", " 13 ")


def test_context_tells_which_is_meant_and_is_not_vouched_for():
    page, _ = corrected(("feet", "yards", "112"), damaged=["112"])
    assert (page.reading.text, listed(page)) == (TEXT.replace("112 feet", "112 yards"), ["112"])


def test_a_corrected_row_keeps_its_cells():
    assert corrected(("A 31O", "Alpha 310"))[0].reading.cell_texts(5) == ["Alpha", "310"]


def test_a_typed_page_takes_the_place_of_all_that_was_read():
    page, _ = corrected((None, "# Ore\n\n2*3 is <7\n\n| Hole | Depth |\n|---|---|\n| A | 310 |\n"), damaged=["31O"])
    assert page.reading.text == "Ore\n\n2*3 is <7\n\n| Hole | Depth |\n| A | 310 |"
    assert [block.role for block in page.reading.blocks] == [Role.HEADING, Role.PARAGRAPH, Role.TABLE]
    assert (page.reading.source, page.score.quarantined, page.damage) == ("corrected", False, [])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(0, 19), st.integers(1, 6), st.lists(st.sampled_from(["x", "9.5", " ", "  ", "\n"]), max_size=6))
def test_any_correction_leaves_the_page_whole(first, count, pieces):
    words, new = TEXT.split(), "".join(pieces).strip()
    before, old, after = words[:first], words[first : first + count], words[first + count :]
    page, statuses = corrected((" ".join(old), new, " ".join(before), " ".join(after)))
    reading = page.reading
    assert statuses == ["applied"]
    assert reading.text.split() == [*before, *new.split(), *after] == [reading.text[a:b] for a, b in reading.spans]
    assert len(reading.boxes) == len(reading.confidences) == len(reading.spans)
    assert all(reading.block_of(number) for number, line in enumerate(reading.lines, 1) if line.strip())
    assert all(" ".join(reading.cell_texts(row)).split() == reading.lines[row - 1].split() for row in reading.rows)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("corrections.csv", "document,page,old,new\na,1,,x", "`old` is empty"),
        ("corrections.csv", "document,page,old\na,1,x", "no header with"),
        ("corrections/a/first.md", "text", "is not named"),
        ("corrections/a/1.md", "", "is empty"),
        ("corrections.json", '[{"document": "a", "page": 1, "old": "x", "right": "y"}]', "`new` is missing"),
        ("corrections.json", '[{"document": "a", "page": 1, "old": "O.50", "new": 0.50}]', "not saved as text"),
        ("corrections.csv", "document,page,old,new\na,1,-3.S g/t,#NAME?", "not saved as text"),
    ],
)
def test_an_unclear_correction_is_never_passed_over(tmp_path, name, content, message):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_corrections(tmp_path, [name])


def test_a_workbook_gives_a_correction_only_as_text(tmp_path):
    def saved(new):
        workbook = openpyxl.Workbook()
        workbook.active.append(["document", "page", "old", "new"])
        workbook.active.append(["a", 1, "l2.50%", new])
        workbook.save(tmp_path / "corrections.xlsx")
        return read_corrections(tmp_path, ["corrections.xlsx"])[0].new

    assert (saved("12.50%"), saved(None)) == ("12.50%", "")
    with pytest.raises(InputError, match=r"row 2: .*“0\.125”"):
        saved(0.125)


def test_corrections_reach_every_output_and_an_edit_by_hand_is_kept(project):
    read = "The shaft was sunk to a depth of 3l0 feet in 1924."
    files = {
        "texts/a.txt": f"{read}\fTbe gracle",
        "corrections.csv": "document,page,old,new\na,1,3l0,310\na,1,lost,found",
        "corrections/a/2.md": "The grade was 7.5 oz.",
        "reviews.csv": f"document,page,decision,fingerprint\na,1,accept,{fingerprint(read)}",
        "anchors/a.csv": "id,document,page,quote\n1,a,1,depth of 310 feet\n2,a,2,grade was 7.5 oz",
    }
    for name, content in files.items():
        (project.data / name).parent.mkdir(parents=True, exist_ok=True)
        (project.data / name).write_text(content)
    assert "Correction of a page 1 not applied: “lost” is not on the page." in project.run_here().failures
    assert list(project.table("anchors").status) == ["verified"] * 2
    assert list(project.table("pages").source) == ["corrected"] * 2
    assert list(project.table("reviews").status) == ["applied"]
    (chunk,) = map(json.loads, (project.results / "chunks.jsonl").read_text().splitlines())
    assert (chunk["text"], chunk["trusted"]) == (f"{read.replace('3l0', '310')}\n\nThe grade was 7.5 oz.", True)

    served = project.results / "markdown" / "a.md"
    written = served.read_text()
    served.write_text("my own version")
    output = project.run(shards=1).output
    (copy,) = project.results.glob("edited/*/markdown/a.md")
    assert (served.read_text(), copy.read_text()) == (written, "my own version")
    assert str(copy.relative_to(project.results)) in output
