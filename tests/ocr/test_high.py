"""The readers of quality=high. The vision endpoint is a server of the test's own, on loopback."""

import base64
import io
import json
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.metadata import PackageNotFoundError

import pyarrow as pa
import pytest
from PIL import Image

import pdfassay
from pdfassay.engines import readiness, vision
from pdfassay.engines.vision_errors import VisionError
from pdfassay.errors import MissingToolError, SettingsError
from pdfassay.runtime.cache import key_of
from pdfassay.settings import Settings

KEY = "made-up-key-for-tests"
PICTURE = Image.new("L", (40, 30), 255)
# No reading by OCR is this sure, so each page goes on to the next reader.
HARD = {"quality": "high", "min_ocr_confidence": 99.99}


def reply(text, ending="stop"):
    return 200, {}, {"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": ending}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        answer = self.server.answers.pop(0)
        if answer == "silence":
            self.rfile.read(1)  # until the client gives up
            return
        status, headers, content = answer
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(readiness.KEY_VARIABLE, KEY)
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answers, server.waits = [], [], []
        monkeypatch.setattr(vision, "sleep", server.waits.append)
        server.config = {"vision_endpoint": f"http://127.0.0.1:{server.server_port}/v1/", "vision_model": "m"}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def ask(server, *answers, **config):
    server.answers += answers
    return vision.transcribe(PICTURE, Settings(**server.config, **config))


def test_the_request_is_a_chat_completion_with_a_picture(server):
    assert ask(server, reply("<think>Hm.</think>\nText")) == "Text"
    [(path, authorisation, body)] = server.asked
    assert (path, authorisation, body["model"], body["max_tokens"]) == (
        "/v1/chat/completions",
        f"Bearer {KEY}",
        "m",
        8192,
    )
    kind, _, data = body["messages"][0]["content"][1]["image_url"]["url"].partition(",")
    assert (kind, Image.open(io.BytesIO(base64.b64decode(data))).size) == ("data:image/jpeg;base64", PICTURE.size)


def test_limits_and_outages_are_waited_out_for_as_long_as_the_server_asks(server):
    answers = [(429, {"Retry-After": "7"}, {}), (503, {"retry-after-ms": "2500"}, {}), (500, {}, {}), reply("Text")]
    assert ask(server, *answers) == "Text"
    assert server.waits == [7, 2.5, pytest.approx(1.75, abs=0.25)]


def test_a_model_that_refuses_max_tokens_is_asked_in_its_own_terms(server):
    assert (
        ask(server, (400, {}, {"error": {"message": "Use 'max_completion_tokens' instead."}}), reply("Text")) == "Text"
    )
    assert server.asked[1][2].keys() == {"model", "messages", "max_completion_tokens"}


@pytest.mark.parametrize("ending", ["eos", "eos_token", "end_turn"])
def test_servers_name_a_finished_reply_in_several_ways(server, ending):
    assert ask(server, reply("Text", ending)) == "Text"


def test_a_limit_that_passes_the_context_is_left_out(server):
    refusal = {"message": "This model's maximum context length is 4096 tokens. However, you requested 9000 tokens."}
    assert ask(server, (400, {}, refusal), reply("Text")) == "Text"
    assert "max_tokens" not in server.asked[1][2]


def test_the_version_in_an_azure_url_follows_the_path(server):
    server.config["vision_endpoint"] += "?api-version=2024-10-21"
    readiness.check_readers(Settings(**server.config, quality="high"))
    ask(server, reply("Text"))
    assert server.asked[0][0] == "/v1/chat/completions?api-version=2024-10-21"


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ([reply("Half of the", "length")], "cut short"),
        ([reply(None, "content_filter")], "content filter"),
        ([reply("Half of the", None)], "aborted"),
        ([reply(" ")], "empty"),
        ([(200, {}, {"choices": []})], "not a chat completion"),
        ([(401, {}, {"error": f"Incorrect key {KEY[:12]}"})], "Check the key"),
        ([(404, {}, [{"error": f"No such model for {KEY}"}])], "No such model"),
        ([(307, {"Location": "/elsewhere"}, {})], "not followed"),
        ([(429, {}, {"error": {"code": "insufficient_quota"}})], "insufficient_quota"),
        ([(429, {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}, {})], "429"),
        ([(502, {}, {})] * 2, "502"),
    ],
)
def test_a_reply_that_cannot_be_used_is_named_without_the_key(server, answers, message):
    with pytest.raises(VisionError, match=message) as raised:
        ask(server, *answers, vision_retries=1)
    assert (KEY[:12] in str(raised.value), len(server.asked)) == (False, len(answers))


def test_a_silent_server_times_out(server):
    with pytest.raises(VisionError, match="ReadTimeout"):
        ask(server, "silence", vision_timeout=0.2, vision_retries=0)


def test_a_model_is_audited_budgeted_and_cached(corpus, server, environment):
    environment()
    blotted = corpus.picture()
    blotted.paste(blotted.crop((480, 300, 800, 345)).effect_spread(9), (480, 300))
    corpus.add_scans("scan", blotted, corpus.picture(), corpus.picture())
    config = HARD | server.config | {"readers": "vision", "vision_pages": 2}
    corpus.recover(**config | {"quality": "standard"})
    assert not server.asked

    text = "\n".join(corpus.lines)
    server.answers += [reply(text.replace("1,250", "**1,280**")), reply("A letter about quite another matter.")]
    for _ in range(2):
        first, second, third = corpus.recover(**config).values()
        assert (first.reading.reader, first.reading.text) == ("vision:m", text.replace("1,250", "1,280"))
        assert [(damage.kind, damage.text) for damage in first.score.damage] == [("unconfirmed_number", "1,280")]
        assert (second.reading.reader, second.score.reasons[-1]) == ("tesseract+rapidocr", "model_rejected")
        assert (third.reading.reader, third.score.reasons[-1]) == ("tesseract+rapidocr", "vision_budget_spent")

    server.answers += [(404, {}, {}), reply(text)]
    assert corpus.recover(**config | {"vision_pages": 3})["scan", 3].score.reasons[-1] == "vision_failed"
    assert not corpus.recover(**config | {"vision_pages": 3, "retry": True})["scan", 3].score.quarantined
    assert len(server.asked) == 4
    assert not any(KEY.encode() in path.read_bytes() for path in corpus.folder.rglob("*") if path.is_file())


def test_a_named_conversion_is_a_reader_and_ends_the_chain(corpus, server, monkeypatch):
    monkeypatch.setattr("pdfassay.engines.embeddings.check_embeddings", lambda _: {})  # It would fetch a model.
    corpus.add_scans("scan", corpus.picture())
    corpus.add_scans("other", corpus.picture())
    (folder := corpus.folder / "data/markdown/marker").mkdir(parents=True)
    (folder / "scan.md").write_text("# " + "\n".join(corpus.lines))
    (folder / "other.json").write_text("{")
    found = corpus.recover(**HARD, readers="markdown:marker")
    assert (found["scan", 1].reading.reader, found["scan", 1].score.quarantined) == ("markdown:marker", False)
    assert found["other", 1].score.reasons[-1] == "conversion_unreadable"
    (corpus.folder / "data/pdfs/other.pdf").unlink()
    corpus.recover(**HARD, **server.config, readers="markdown:marker,vision")
    assert not server.asked


def test_a_reply_that_an_earlier_version_cached_is_not_asked_for_again(corpus, server):
    corpus.add_scans("scan", corpus.picture())
    corpus.recover(quality="fast")
    job, text = corpus.job(**server.config), "\n".join(corpus.lines)
    entry = f"vision-1-{key_of(None, None, None, (job.settings.vision_endpoint, 'm', vision.PROMPT))}"
    job.cache.put_table(job.documents()["scan"].sha256, entry, pa.table({"angle": [0.0], "text": [text]}))
    found = corpus.recover(**HARD, **server.config, readers="rapidocr,vision")["scan", 1]
    assert (found.reading.reader, found.reading.text, server.asked) == ("vision:m", text, [])


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"vision_endpoint": "http://127.0.0.1/v1"}, "vision_model"),
        ({"vision_endpoint": f"http://127.0.0.1/v1?key={KEY}"}, "without a password"),
        ({"vision_endpoint": "localhost:11434"}, "http://"),
        ({"readers": "markdown:docling"}, "no folder"),
    ],
)
def test_a_chain_that_cannot_work_stops_the_run_at_once(corpus, config, message):
    with pytest.raises(SettingsError, match=message) as raised:
        readiness.check_readers(corpus.job(**{"quality": "high", "readers": "vision"} | config).settings)
    assert KEY not in str(raised.value)


def converted_scan(corpus):
    corpus.add_scans("scan", corpus.picture())
    reworded = "Its sides are solid, and hardly any wood is required to support them."
    markdown = corpus.folder / "scan.md"
    markdown.write_text(" ".join(corpus.lines).partition("The walls")[0] + reworded)
    return corpus.folder / "data/pdfs/scan.pdf", markdown


def test_a_default_run_loads_none_of_the_optional_packages(corpus, environment):
    for name in ("tokenizers", "huggingface_hub"):
        (corpus.folder / f"{name}.py").write_text("raise SystemExit('loaded')")
    environment(PYTHONPATH=os.pathsep.join([str(corpus.folder), *sys.path]))
    pages = pdfassay.audit_conversion(*converted_scan(corpus)).pages
    assert (list(pages.status), pages.cosine.isna().all()) == (["Fail"], True)


def test_a_high_run_fills_the_cosine_and_tells_a_paraphrase(corpus):
    config = {"quality": "high", "embedding_model": "Xenova/all-MiniLM-L6-v2", "paraphrase_cosine": 0.4}
    try:
        pages = pdfassay.audit_conversion(*converted_scan(corpus), **config).pages
    except MissingToolError as error:
        pytest.skip(str(error))
    assert (list(pages.status), list(pages.reason)) == (["Review"], ["paraphrase"])
    assert 0.7 < pages.cosine[0] < 1


def test_a_missing_package_is_named_with_its_install_command(monkeypatch):
    def version(name):
        raise PackageNotFoundError(name)

    readiness._ppocr_versions.cache_clear()
    readiness.tesseract_versions(Settings())
    monkeypatch.setattr(readiness, "version", version)
    with pytest.raises(MissingToolError, match="needs the package rapidocr"):
        readiness.check_readers(Settings())
