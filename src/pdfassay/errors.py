"""Errors whose message tells the user what to do. Each carries the command line's exit code."""

import signal
from typing import Literal

Status = Literal["ok", "encrypted", "corrupt", "timed_out", "crashed", "too_large"]
# The signals that a program brings on itself. Any other was sent to it.
FAULT_SIGNALS = {signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP}


class PdfassayError(Exception):
    """Base of every error that pdfassay raises on purpose."""

    exit_code = 2


class SettingsError(PdfassayError):
    """A setting is unknown or has a bad value."""


class InputError(PdfassayError):
    """A file or folder that the user named cannot be used."""


class MissingToolError(PdfassayError):
    """A program or an optional package is not installed."""

    exit_code = 3


class BusyError(PdfassayError):
    """Another run holds the results folder."""

    exit_code = 4


class DocumentError(PdfassayError):
    """One document cannot be read. It becomes a row with this status, and the run goes on."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status: Status = status
        self.reason = reason

    def __str__(self) -> str:
        return self.reason


class RunError(PdfassayError):
    """The workflow stopped before it had published everything."""

    exit_code = 5


class StoppedError(RunError):
    """Work was stopped from outside. That says nothing about its document, so it is never remembered."""


def death_of(program: str, returncode: int) -> DocumentError | StoppedError:
    """The error for a program that died while reading a document. `returncode` is as subprocess gives it."""
    cause = signal.strsignal(-returncode) if returncode < 0 else f"exit status {returncode}"
    if returncode >= 0 or -returncode in FAULT_SIGNALS:
        return DocumentError("crashed", f"{program} crashed ({cause}).")
    advice = " If memory ran out, use fewer cores or lower max_memory_mb." if -returncode == signal.SIGKILL else ""
    return StoppedError(f"{program} was stopped from outside ({cause}). Run again to go on.{advice}")
