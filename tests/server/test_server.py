"""The server as its own page, and as a page of another site, would meet it."""

import io
import re
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

import pytest
from PIL import Image
from server.live import Client, live_report

from pdfassay.errors import BusyError, InputError, RunError
from pdfassay.runtime.lock import lock_results
from pdfassay.server.session import open_session


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def queued(live, **query):
    return [(item["page"], item["text"], item["anchors"]) for item in live.get("queue", **query)["items"]]


def test_any_page_is_shown_and_looking_writes_nothing(live):
    before = files(live.project.data)
    page = live.get("page", document="sound", page=1)
    assert (page["row"]["state"], len(page["words"])) == ("G", len(page["text"].split()))
    assert Image.open(io.BytesIO(live.request("GET", page["image"]["file"]).content)).height == pytest.approx(
        2800, abs=1
    )
    assert live.request("GET", "pdf?document=sound").content == (live.project.pdfs / "sound.pdf").read_bytes()
    assert live.request("GET", "text?document=sound").text.startswith("=== page 1 ===")
    assert "default-src 'none'" in live.request("GET", "").text
    live.session.catch_up()
    assert (files(live.project.data), live.runs) == (before, [])


def test_other_sites_other_hosts_and_bad_requests_are_refused(live):
    assert urlsplit(live.address).hostname == "127.0.0.1"
    before, root = files(live.project.data), live.address.rsplit("/", 2)[0]
    seen = live.get("page", document="scan", page=3)["row"]["fingerprint"]
    accept = {"document": "scan", "page": 3, "decision": "accept", "fingerprint": seen}
    for client, headers in [
        (Client(f"{root}/"), {}),
        (Client(f"{root}/é/"), {}),
        (live, {"Host": "other.example"}),
        (live, {"Origin": "http://other.example"}),
        (live, {"Origin": "http://127.0.0.1:1"}),
        (live, {"Origin": "null"}),
        (live, {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"}),
    ]:
        assert client.request("GET", "", headers=headers).status_code == 403
        assert client.request("POST", "api/review", json=accept, headers=headers).status_code == 403
    for status, method, path, options in [
        (415, "POST", "api/review", {"data": accept}),
        (405, "GET", "api/review", {"params": accept}),
        (400, "POST", "api/review", {"json": accept | {"decision": "maybe"}}),
        (409, "POST", "api/review", {"json": accept | {"fingerprint": "bbbbbbbbbbbb"}}),
        (409, "POST", "api/review", {"json": accept | {"page": 4}}),
        (409, "POST", "api/type", {"json": accept | {"document": "../scan", "text": "x"}}),
        (409, "POST", "api/correct", {"json": accept | {"range": [0, 3], "old": "xyz", "new": "x"}}),
        (409, "POST", "api/undo", {"json": {}}),
        (409, "GET", "text?document=../run", {}),
        (409, "GET", "image?document=scan&page=9", {}),
        (404, "GET", "data/run.json", {}),
    ]:
        assert live.request(method, path, **options).status_code == status, (path, options)
    assert files(live.project.data) == before
    assert live.request("GET", "").headers["Content-Security-Policy"] == "frame-ancestors 'none'"


def test_decisions_show_at_once_and_one_run_serves_what_was_shown(live):
    assert queued(live)[:2] == [(2, "8,4O0", ["ore"]), (1, "41.9l", [])]
    assert live.correct("8,4O0", "8,400", page=2).ok
    assert live.correct("8,400 tons", "8,400 tons", page=2).ok
    assert live.correct("the ", "THE\nvery", page=2, last=True).ok
    assert "inside a word" in live.correct("9l", "91").text
    assert live.correct("41.9l", "41.91").ok
    assert live.undo().ok
    assert live.decide("type", "sound", text="# Ore\n\nTyped by hand.").ok
    assert live.decide("review", page=3, decision="accept").json()["updating"]
    assert queued(live)[0] == (1, "41.9l", [])
    keys = [("scan", 1), ("scan", 2), ("scan", 3), ("sound", 1)]

    def shown():
        pages = (live.get("page", document=name, page=page) for name, page in keys)
        return [(page["text"], page["row"]["state"], page["places"]) for page in pages]

    before = shown()
    live.session.catch_up()
    assert (len(live.runs), live.get("status")["updating"], live.session.decisions.changed) == (1, False, {})
    assert shown() == before
    assert [state for _, state, _ in before] == ["S", "G", "A", "A"]
    assert set(live.project.table("corrections").status) == {"applied"}
    assert list(live.project.table("anchors").status) == ["verified"]

    for _ in range(5):
        assert live.undo().ok
    assert "8,4O0" in [text for _, text, _ in queued(live)]
    assert not [path for path in live.project.data.rglob("*") if path.suffix in (".csv", ".md")]


def test_accepting_changes_the_row_that_quarantines_and_keeps_its_note(live):
    own = "Document;Page;Decision;Note\nscan.pdf;3;quarantine;smudged\nsound;1;quarantine;\n"
    (path := live.project.data / "reviews.csv").write_text(own)
    assert live.decide("review", page=3, decision="accept").ok
    assert re.fullmatch(
        r"Document;Page;Decision;Note;fingerprint\nscan.pdf;3;accept;smudged;\w{12}\nsound;1;quarantine;\n",
        path.read_text(),
    )
    assert live.undo().ok
    assert path.read_text() == own


def test_quarantine_in_a_file_that_cannot_be_written_is_named(live):
    (live.project.data / "reviews.json").write_text('[{"document": "scan", "page": 3, "decision": "quarantine"}]')
    assert "reviews.json says the opposite" in live.decide("review", page=3, decision="accept").text
    assert not (live.project.data / "reviews.csv").exists()


def test_pages_are_served_while_a_run_has_removed_its_outputs(live):
    for path in live.project.results.glob("stages/mark_pages/pages/*"):
        path.unlink()
    assert "8,4O0" in live.get("page", document="scan", page=2)["text"]


def test_failed_or_blocked_run_loses_nothing(live, monkeypatch):
    def fail(error):
        raise error

    live.correct("41.9l", "41.91")
    with monkeypatch.context() as patched:
        patched.setattr(live.project, "run_here", lambda: fail(BusyError("Busy.")))
        live.session.catch_up()
        assert live.get("status")["updating"]
        patched.setattr(live.project, "run_here", lambda: fail(RunError("The disk is full.")))
        live.session.catch_up()
    assert "The disk is full." in live.get("status")["error"]
    assert "41.91" in live.get("page", document="scan", page=1)["text"]
    assert live.session.is_pending


def test_start_applies_what_an_earlier_server_left_unapplied(scanned):
    (scanned.results / ".pdfassay" / "decisions-pending").touch()
    with live_report(scanned) as live:
        assert (len(live.runs), live.session.is_pending) == (1, False)


def test_edit_by_hand_is_taken_up(live):
    (live.project.data / "corrections.csv").write_text("document,page,old,new\nscan,1,41.9l,41.91\n")
    live.session.catch_up()
    assert "41.91" in live.get("page", document="scan", page=1)["text"]


def test_folder_without_results_or_with_a_server_is_refused(live, tmp_path):
    with pytest.raises(InputError, match="no finished run"), open_session(tmp_path, print):
        pass
    assert not list(tmp_path.iterdir())
    with pytest.raises(BusyError, match="served already"), live_report(live.project):
        pass
    lock_results(live.session.results).close()


def test_command_updates_the_results_with_their_own_settings_and_stops_cleanly(project):
    (project.data / "texts").mkdir()
    (project.data / "texts" / "note.txt").write_text("The mill treated 8,4O0 tons of ore.")
    project.run_here(min_confidence=12)
    command = [sys.executable, "-m", "pdfassay", "serve", "--cores", "1"]
    with subprocess.Popen(command, cwd=project.folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            client = Client(next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))))
            assert client.correct("8,4O0", "8,400", "note").ok
            while client.get("status")["updating"]:
                time.sleep(0.2)
            assert client.get("status")["error"] is None
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 0
    assert "8,400" in (project.results / "text" / "note.txt").read_text()
    assert '"min_confidence": 12' in (project.results / "run.json").read_text()
    assert not (project.results / ".pdfassay" / "editions").exists()
