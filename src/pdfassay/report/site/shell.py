"""index.html, and the files beside it."""

import base64
import hashlib
import json
from collections.abc import Callable
from string import Template

from pdfassay.report.columns import Json
from pdfassay.report.site.bundle import asset, bundled_script

# index.html carries a copy of as many files as fit, so that it is of use alone. Snakemake's own report puts it in
# a data: URL, which makes it a third larger, and Chromium refuses one over 2 MiB.
MAX_INDEX_BYTES = 1_500_000
# With strict-dynamic our one script may load parts, and nothing else may run.
POLICY = (
    "default-src 'none'; script-src '{script}' 'strict-dynamic'; style-src '{style}'; img-src 'self' file: data:; "
    "connect-src '{connect}'; base-uri 'none'; form-action 'none'"
)


class Site:
    """Files are named by their content, so a page left open during a run never mixes two runs' data."""

    def __init__(self, write: Callable[[str, bytes], None]) -> None:
        self._write = write
        self._parts: dict[str, bytes] = {}
        self._images: dict[str, bytes] = {}

    def add_part(self, content: Json) -> str:
        """Returns the name that the script loads it by."""
        data = _inert(content)
        name = f"data/{_digest(data)}.js"
        # A page opened from a file may not fetch JSON, but it may load a script.
        self._write(name, b'receivePart("%s",%s)\n' % (name.encode(), data))
        _keep(self._parts, name, data)
        return name

    def add_image(self, png: bytes) -> str:
        name = f"images/{_digest(png)}.png"
        self._write(name, png)
        _keep(self._images, name, b'"data:image/png;base64,%s"' % base64.b64encode(png))
        return name

    def index(self, overview: Json, live: bool = False) -> bytes:
        """Only a `live` report may make requests, and only to its own server."""
        style, script = asset("style.css"), bundled_script("main.js")
        connect = "self" if live else "none"
        policy = POLICY.format(script=_source_hash(script), style=_source_hash(style), connect=connect)
        head, _, tail = (
            Template(asset("index.html")).substitute(policy=policy, style=style, script=script).partition("<!--data-->")
        )
        pieces = [head.encode(), _island("overview", _inert(overview))]
        room = MAX_INDEX_BYTES - sum(map(len, pieces)) - len(tail.encode())
        for name, data in (self._parts | self._images).items():
            if len(island := _island(name, data)) <= room:
                pieces.append(island)
                room -= len(island)
        return b"".join([*pieces, tail.encode()])


def _keep(kept: dict[str, bytes], name: str, data: bytes) -> None:
    if sum(map(len, kept.values())) + len(data) <= MAX_INDEX_BYTES:
        kept[name] = data


def _inert(content: Json) -> bytes:
    """Without a `<`, no text can close the element that holds it."""
    return content.encode().replace(b"<", rb"\u003c")


def _island(name: str, data: bytes) -> bytes:
    return b'<script type="application/json" id=%s>%s</script>\n' % (json.dumps(name).encode(), data)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _source_hash(source: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}"
