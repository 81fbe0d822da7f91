"""Starting the server on loopback, and stopping it."""

import secrets
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from pdfassay.errors import SettingsError
from pdfassay.server.app import create_app
from pdfassay.server.session import Session
from pdfassay.settings import Settings
from pdfassay.workflow.launch import launch

LOOPBACK = "127.0.0.1"


def run_workflow(settings: Settings, cores: str) -> None:
    launch(settings.model_dump(), cores, ["--quiet", "all"])


@contextmanager
def serving(session: Session, port: int = 0) -> Iterator[str]:
    """Serve in the background, and yield the address. Port 0 takes a free one."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise SettingsError(f"Port {port} cannot be used: {error.strerror}.") from None
    token, stopped = secrets.token_urlsafe(24), threading.Event()
    options = uvicorn.Config(
        create_app(session, token),
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(options)
    answering = threading.Thread(target=server.run, args=([listener],), daemon=True)
    with listener:
        answering.start()
        # Not waited for: a run under way stops when this process ends, and the next start finishes it.
        threading.Thread(target=session.keep_up_to_date, args=(stopped,), daemon=True).start()
        try:
            yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/{token}/"
        finally:
            stopped.set()
            server.should_exit = True
            answering.join()
