import os

import pymupdf
import pytest
from layout.made_pages import TABLE, blank_page, layer_of, table

from pdfassay.engines import poppler
from pdfassay.engines.mupdf.pages import open_pdf, read_page
from pdfassay.errors import DocumentError
from pdfassay.layout.pdftotext_boxes import place_words


def three_pages(title="", **options):
    pdf = pymupdf.Document()
    for word in ("one", "two", "three"):
        pdf.new_page().insert_text((72, 100), word)
    pdf.set_metadata({"title": title})
    return pdf.tobytes(**options)


def saved(folder, content, name="report.pdf"):
    (folder / name).write_bytes(content)
    return folder / name


def without_a_page(content):
    start = content.rindex(b" 0 obj", 0, content.rindex(b"\nstream"))
    return content[:start] + content[content.index(b"endobj", start) :]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda _: b"", "empty"),
        (lambda _: b"<!DOCTYPE html><html><body>Not found</body></html>", "web page"),
        (lambda _: b"plain words", "not a PDF"),
        (lambda content: content[: len(content) * 2 // 3], "truncated"),
        (lambda content: content[:20], "truncated"),
        (without_a_page, "1 of 3 pages are lost"),
    ],
)
def test_a_bad_file_gets_a_plain_reason_and_no_noise(tmp_path, capfd, spoil, reason):
    with pytest.raises(DocumentError, match=reason) as caught:
        open_pdf(saved(tmp_path, spoil(three_pages())))
    assert caught.value.status == "corrupt"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("wrap", [lambda content: b"junk\n" * 9 + content, lambda content: content + bytes(5000)])
def test_a_file_that_is_whole_after_repair_opens(tmp_path, wrap):
    assert read_page(open_pdf(saved(tmp_path, wrap(three_pages()))), 3).words.text == ["three"]


def test_passwords_open_the_file_for_both_engines_and_are_never_shown(tmp_path, monkeypatch):
    path = saved(tmp_path, three_pages(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="right one", owner_pw="x"))
    monkeypatch.setenv("PDFASSAY_PASSWORDS", "wrong one")
    for attempt in (open_pdf, lambda path: poppler.page_count(path, 30)):
        with pytest.raises(DocumentError) as caught:
            attempt(path)
        assert caught.value.status == "encrypted"
        assert "wrong one" not in caught.value.reason
    monkeypatch.setenv("PDFASSAY_PASSWORDS", "wrong one\nright one")
    assert read_page(open_pdf(path), 2).words.text == ["two"]
    assert poppler.page_count(path, 30) == 3
    assert poppler.page_texts(path, "raw", 2, 2, 30)[0].strip() == "two"


def test_an_owner_password_alone_does_not_lock(tmp_path):
    path = saved(tmp_path, three_pages(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="x", permissions=0))
    assert read_page(open_pdf(path), 1).words.text == ["one"]
    assert poppler.page_texts(path, "raw", 1, 1, 30)[0].strip() == "one"


@pytest.mark.parametrize("name", ["-v.pdf", "two\nlines.pdf", os.fsdecode(b"caf\xe9.pdf"), "แร่ $(x).pdf"])
def test_any_file_name_works(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    path = saved(tmp_path, three_pages(), name).relative_to(tmp_path)
    assert open_pdf(path).page_count == poppler.page_count(path, 30) == 3
    assert [text.strip() for text in poppler.page_texts(path, "layout", 2, 3, 30)] == ["two", "three"]


def test_a_title_cannot_pass_for_the_page_count(tmp_path):
    assert poppler.page_count(saved(tmp_path, three_pages("x\nPages:          99\nEncrypted:      no")), 30) == 3


def test_poppler_failures_have_a_status(tmp_path):
    for content, timeout, status in ((b"plain words", 30, "corrupt"), (three_pages(), 1e-6, "timed_out")):
        with pytest.raises(DocumentError) as caught:
            poppler.page_count(saved(tmp_path, content), timeout)
        assert caught.value.status == status


@pytest.mark.parametrize("mode", ["layout", "raw"])
def test_poppler_text_gets_the_box_of_each_word(tmp_path, mode):
    page, lines = blank_page(), table(TABLE + TABLE[1:], 50, 100)
    for x, y, cell in sorted(lines):
        page.insert_text((x, y), cell, fontsize=9)
    text = poppler.page_texts(saved(tmp_path, page.parent.tobytes()), mode, 1, 1, 30)[0]
    reading = place_words(text, layer_of(page).words, mode)
    assert (reading.text, reading.mode) == (text.rstrip("\n"), mode)
    placed = [
        (round(box[0]), round(box[3] - 2), reading.text[a:b])
        for (a, b), box in zip(reading.spans, reading.boxes, strict=True)
    ]
    assert placed == (lines if mode == "layout" else sorted(lines))
