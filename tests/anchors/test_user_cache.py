"""The functions for single files keep what they read."""

import pymupdf
import pytest
from pdfs import PROSE, write_pdf, write_scan

import pdfassay
from pdfassay.api import user_cache
from pdfassay.api.scratch import document_links, scratch_run
from pdfassay.workflow.jobs import run_job


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PDFASSAY_CACHE", str(tmp_path / "cache"))
    return user_cache.cache_folder()


def test_a_scan_is_read_once_and_can_be_forgotten(tmp_path, folder):
    scan = write_scan(tmp_path / "scan.pdf")
    (first,) = pdfassay.extract(scan)
    assert first.source == "ocr" and folder.stat().st_mode & 0o777 == 0o700
    with scratch_run(document_links(scan.rename(tmp_path / "renamed.pdf")), {}, "extract") as job:
        lent = {entry: entry.stat().st_mtime_ns for entry in job.results.cache.glob("*/*")}
        for stage in ("score_noise", "recover"):
            run_job(stage, job.shards[0], job.settings, 1)
        assert {entry: entry.stat().st_mtime_ns for entry in job.results.cache.glob("*/*")} == lent
    assert pdfassay.user_cache(clear=True).documents == 1 and not any(folder.iterdir())


def test_nothing_of_a_locked_file_is_kept(tmp_path, folder, monkeypatch):
    locked = write_pdf(tmp_path / "locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
    assert pdfassay.analyze(locked, quality="fast").documents.status.tolist() == ["encrypted"]
    monkeypatch.setenv("PDFASSAY_PASSWORDS", "secret")
    assert PROSE[0][:20] in pdfassay.extract(locked, quality="fast")[0].text
    assert not any(path.is_file() for path in folder.rglob("*"))


def test_the_cache_can_be_turned_off(tmp_path, monkeypatch):
    monkeypatch.setenv("PDFASSAY_CACHE", "off")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    pdfassay.extract(write_pdf(tmp_path / "a.pdf"), quality="fast")
    assert pdfassay.user_cache().folder is None and not (tmp_path / "home" / "pdfassay").exists()


def test_the_oldest_document_makes_room(tmp_path, monkeypatch):
    monkeypatch.setattr(user_cache, "MOST_BYTES", 1)
    for number, text in enumerate(PROSE[:2]):
        pdfassay.extract(write_pdf(tmp_path / f"{number}.pdf", [text]), quality="fast")
    assert pdfassay.user_cache().documents == 1
