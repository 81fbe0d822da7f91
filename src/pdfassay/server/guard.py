"""Keeping other sites and other users of this machine away from the server."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK_NAMES = ("127.0.0.1", "localhost")
MAX_BODY_BYTES = 8 << 20
HEADERS = {
    # The page's own policy is in the page. A meta element cannot say this.
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is the first step of every path. A cookie would also go to every other port of this machine."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        app = self._refusal(scope) or self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, length = headers.get("host", ""), headers.get("content-length", "")
        # Against DNS rebinding. Any port will do, as an SSH tunnel may change it.
        if host.partition(":")[0] not in LOOPBACK_NAMES:
            return PlainTextResponse("This server answers only as 127.0.0.1 or localhost.", 403)
        is_foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            is_foreign and headers.get("sec-fetch-dest") != "document"
        ):
            return PlainTextResponse("This server does not answer other sites.", 403)
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._token.encode()):
            return PlainTextResponse("Open the whole address that pdfassay serve printed when it started.", 403)
        if scope["method"] == "POST" and headers.get("content-type", "").partition(";")[0] != "application/json":
            return PlainTextResponse("A decision is sent as application/json.", 415)
        if scope["method"] == "POST" and not (length.isdecimal() and int(length) <= MAX_BODY_BYTES):
            return PlainTextResponse(f"A decision needs a Content-Length of at most {MAX_BODY_BYTES >> 20} MB.", 413)
        return None
