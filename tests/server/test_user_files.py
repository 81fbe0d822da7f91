"""The user's files keep everything that a decision does not concern."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.errors import InputError
from pdfassay.inputs.sheets import read_rows
from pdfassay.server.user_files import edit_table

COLUMNS = ("document", "page", "old", "new", "before")
ROW = {"document": "a", "page": "1", "old": "8,4O0", "new": "-8;400", "before": "treated"}


def append(folder, row=ROW):
    return edit_table(folder, "corrections", COLUMNS, lambda sheet: sheet.append(row))


@pytest.mark.parametrize(
    ("name", "own", "expected"),
    [
        (
            "corrections.csv",
            '\ufeffMy list\r\nPage;Document;Who;Old;New\r\n2;b;"Zoë";"x\r\ny";z',
            '\ufeffMy list\r\nPage;Document;Who;Old;New;before\r\n2;b;"Zoë";"x\r\ny";z\r\n'
            '1;a;;8,4O0;"\'-8;400";treated\r\n',
        ),
        (
            "Corrections.TSV",
            "document\tpage\told\tnew\tbefore\n\n",
            "document\tpage\told\tnew\tbefore\n\na\t1\t8,4O0\t'-8;400\ttreated\n",
        ),
    ],
)
def test_rows_columns_separator_and_line_ends_are_kept_and_undo_restores_every_byte(tmp_path, name, own, expected):
    path = tmp_path / name
    path.write_bytes(own.encode())
    path.chmod(0o640)
    change = append(tmp_path)
    assert (path.read_bytes().decode(), path.stat().st_mode & 0o777) == (expected, 0o640)
    change.undo()
    assert path.read_bytes().decode() == own
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "own", "beside"),
    [
        ("corrections.json", "[]", "corrections.csv"),
        ("corrections.csv", "```\ndocument,page,old,new\nb,2,x,y\n```", "corrections.tsv"),
    ],
)
def test_file_that_cannot_be_written_back_gets_one_beside_it(tmp_path, name, own, beside):
    (tmp_path / name).write_text(own)
    change = append(tmp_path)
    assert (change.path.name, (tmp_path / name).read_text()) == (beside, own)
    change.undo()
    assert not change.path.exists()


def test_undo_keeps_what_the_user_wrote_meanwhile(tmp_path):
    change = append(tmp_path)
    with change.path.open("a") as file:
        file.write("b,2,x,y,,mine\n")
    change.undo()
    assert [row.cells["note"] for row in read_rows(change.path, COLUMNS)] == ["mine"]


def test_row_that_the_user_has_changed_is_not_undone(tmp_path):
    change = append(tmp_path)
    change.path.write_bytes(edited := change.after.replace(b"8;400", b"8;401"))
    with pytest.raises(InputError, match="edited since"):
        change.undo()
    assert change.path.read_bytes() == edited


def test_edit_at_the_same_moment_is_not_overwritten(tmp_path):
    path = append(tmp_path).path

    def edit(sheet):
        path.write_text("mine")
        sheet.append(ROW)

    with pytest.raises(InputError, match="same moment"):
        edit_table(tmp_path, "corrections", COLUMNS, edit)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_linked_file_stays_linked(tmp_path):
    (shared := tmp_path / "shared.csv").write_text("document,page,old,new,before\n")
    (tmp_path / "corrections.csv").symlink_to(shared)
    append(tmp_path)
    assert "8,4O0" in shared.read_text()


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.text("a'\"=+-@,;|\t\n é`").map(str.strip))
def test_any_text_reads_back_and_none_is_a_formula(tmp_path_factory, text):
    change = append(tmp_path_factory.mktemp("data"), ROW | {"new": text, "old": "x"})
    assert read_rows(change.path, COLUMNS)[0].cells["new"] == text
    assert not change.after.decode().partition(",x,")[2].removeprefix('"').startswith(tuple("=+-@"))
