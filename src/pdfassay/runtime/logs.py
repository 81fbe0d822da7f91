"""Sends the package's log records to the log file of the job that they come from, in threads and workers alike."""

import logging
from contextvars import ContextVar
from pathlib import Path

from pdfassay.text.terminal import plain_lines

_current: ContextVar[Path | None] = ContextVar("log", default=None)


def log_to(path: Path | None) -> None:
    """Append this thread's records to the file from now on. Warnings also go to standard error."""
    _current.set(path)


def current_log() -> Path | None:
    return _current.get()


class _PlainFormatter(logging.Formatter):
    """Documents' names and text can hold control characters, which must not reach a terminal."""

    def format(self, record: logging.LogRecord) -> str:
        return plain_lines(super().format(record))


class _JobLogHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if path := _current.get():
            # One unbuffered write in append mode, so that the lines of several processes do not mix.
            with path.open("ab", buffering=0) as file:
                file.write(f"{self.format(record)}\n".encode(errors="backslashreplace"))


def _install_handlers() -> None:
    to_file, to_terminal = _JobLogHandler(), logging.StreamHandler()
    to_file.setFormatter(_PlainFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    to_terminal.setFormatter(_PlainFormatter())
    to_terminal.setLevel(logging.WARNING)
    logger = logging.getLogger("pdfassay")
    logger.setLevel(logger.level or logging.INFO)
    logger.addHandler(to_file)
    logger.addHandler(to_terminal)


_install_handlers()
