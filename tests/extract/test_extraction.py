import pymupdf
import pytest

from pdfassay.engines.mupdf import pages as mupdf
from pdfassay.errors import DocumentError
from pdfassay.extract.parts import read_part
from pdfassay.settings.run import LimitSettings


def test_a_supplied_page_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "book.txt"
    path.write_text("word " * 100)
    assert read_part(path, "text", 1, "auto", LimitSettings(max_page_words=20)).num_rows == 1
    with pytest.raises(DocumentError, match=r"Page 1 has over 475 characters .*max_page_words"):
        read_part(path, "text", 1, "auto", LimitSettings(max_page_words=19))


def test_batches_keep_every_page_in_order(monkeypatch):
    monkeypatch.setattr(mupdf, "BATCH_MARKS", 10)
    pdf = pymupdf.Document()
    names = [f"page{number}" for number in range(7)]
    for name in names:
        pdf.new_page().insert_text((72, 72), name)
    assert [layer.words.text for layer in mupdf.read_pages(pdf, range(1, 8))] == [[name] for name in names]
