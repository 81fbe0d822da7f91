"""The server's routes."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from pdfassay.errors import DocumentError, InputError, PdfassayError
from pdfassay.page.served import ServedPage
from pdfassay.report.drawing import draw
from pdfassay.report.records import View
from pdfassay.runtime.results import text_file
from pdfassay.server import views
from pdfassay.server.decisions import Decisions
from pdfassay.server.guard import Guard
from pdfassay.server.messages import (
    Decision,
    NewCorrection,
    NewPage,
    NewReview,
    Nothing,
    OfAnchor,
    OfConversion,
    OfDocument,
    OfPage,
    OfQueue,
)
from pdfassay.server.session import Session

M = TypeVar("M", bound=BaseModel)

# Crops are cut from the page's image, and must show single digits.
IMAGE_ZOOM = 2
IMAGES_IN_MEMORY = 40


class Handlers:
    """Each runs in a thread of its own."""

    def __init__(self, session: Session) -> None:
        self._session, self._decisions = session, session.decisions
        self._png = lru_cache(IMAGES_IN_MEMORY)(self._draw)

    def index(self, _: Request) -> Response:
        return HTMLResponse(self._decisions.edition.index)

    def part(self, request: Request) -> Response:
        content = self._decisions.edition.files.get(f"data/{request.path_params['name']}")
        return Response(content, 200 if content else 404, media_type="text/javascript")

    def image(self, asked: OfPage) -> Response:
        png = self._png(self._pdf(asked.document), asked.page, self._decisions.edition.document(asked.document).sha256)
        return Response(png, media_type="image/png", headers={"Cache-Control": "private, max-age=3600"})

    def pdf(self, asked: OfDocument) -> Response:
        return FileResponse(self._pdf(asked.document), media_type="application/pdf")

    def text(self, asked: OfDocument) -> Response:
        name = self._decisions.edition.document(asked.document).document
        return PlainTextResponse((self._session.results.root / text_file(name)).read_bytes())

    def status(self, _: Nothing) -> object:
        return self._session.status()

    def page(self, asked: OfPage) -> object:
        with self._session.lock:
            return views.page_view(self._decisions, asked.document, asked.page)

    def conversion(self, asked: OfConversion) -> object:
        with self._session.lock:
            return views.conversion_view(self._decisions, asked.converter, asked.document, asked.page)

    def crops(self, asked: OfAnchor) -> object:
        with self._session.lock:
            if asked.edition != self._decisions.edition.name:
                raise InputError("The results have changed. Reload.")
            return views.crops_view(self._decisions, asked.row)

    def queue(self, asked: OfQueue) -> object:
        with self._session.lock:
            return self._session.queue.window(asked.show, asked.document, asked.start)

    def review(self, asked: NewReview) -> object:
        return self._session.decide(lambda own: own.review(self._seen(asked), asked.decision))

    def correct(self, asked: NewCorrection) -> object:
        return self._session.decide(lambda own: own.correct(self._seen(asked), asked.range, asked.old, asked.new))

    def type(self, asked: NewPage) -> object:
        return self._session.decide(lambda own: own.type_page(self._seen(asked), asked.text))

    def undo(self, _: Nothing) -> object:
        return self._session.decide(Decisions.undo)

    def _seen(self, asked: Decision) -> ServedPage:
        return self._decisions.page_as_seen(asked.document, asked.page, asked.fingerprint)

    def _pdf(self, name: str) -> Path:
        edition = self._decisions.edition
        if (document := edition.document(name)).kind != "pdf":
            raise InputError(f"“{name}” is text, and has no PDF.")
        return edition.job.path(document)

    def _draw(self, path: Path, page: int, sha256: str | None) -> bytes:
        """In a worker, as MuPDF may crash on a file. The checksum only tells cached images apart."""
        job = self._decisions.edition.job
        pixels, limit = IMAGE_ZOOM * job.settings.report_image_pixels, job.settings.report_image_timeout
        task = job.workers.submit(
            draw, path, View("", page), pixels, timeout=limit, memory_mb=job.settings.max_memory_mb
        )
        return task.result().png


def create_app(session: Session, token: str) -> ASGIApp:
    handlers = Handlers(session)
    routes = [
        Route("/", handlers.index),
        Route("/data/{name}", handlers.part),
        _route("GET", "/image", OfPage, handlers.image),
        _route("GET", "/pdf", OfDocument, handlers.pdf),
        _route("GET", "/text", OfDocument, handlers.text),
        _route("GET", "/api/status", Nothing, handlers.status),
        _route("GET", "/api/page", OfPage, handlers.page),
        _route("GET", "/api/conversion", OfConversion, handlers.conversion),
        _route("GET", "/api/crops", OfAnchor, handlers.crops),
        _route("GET", "/api/queue", OfQueue, handlers.queue),
        _route("POST", "/api/review", NewReview, handlers.review),
        _route("POST", "/api/correct", NewCorrection, handlers.correct),
        _route("POST", "/api/type", NewPage, handlers.type),
        _route("POST", "/api/undo", Nothing, handlers.undo),
    ]
    return Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token)


def _route(method: str, path: str, message: type[M], handler: Callable[[M], object]) -> Route:
    """The handler gets the checked query or body. What it returns is sent as JSON, unless it is a response."""

    async def endpoint(request: Request) -> Response:
        try:
            if method == "POST":
                asked = message.model_validate_json(await request.body())
            else:
                asked = message.model_validate(dict(request.query_params))
            answer = await run_in_threadpool(handler, asked)
        except ValidationError as error:
            problems = (f"{'.'.join(map(str, one['loc'])) or 'body'}: {one['msg']}." for one in error.errors())
            return PlainTextResponse(" ".join(problems), 400)
        except DocumentError as error:
            return PlainTextResponse(error.reason, 409)
        except (PdfassayError, OSError) as error:
            return PlainTextResponse(str(error), 409)
        return answer if isinstance(answer, Response) else JSONResponse(answer)

    return Route(path, endpoint, methods=[method])
