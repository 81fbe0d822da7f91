"""One run at a time on a results folder."""

import fcntl
from typing import BinaryIO

from pdfassay.errors import BusyError, SettingsError
from pdfassay.runtime.results import Results


def lock_results(results: Results) -> BinaryIO:
    """The lock lasts until the returned file is closed or the process ends, so a kill leaves none behind."""
    try:
        results.scratch.mkdir(parents=True, exist_ok=True)
        holder = (results.private / "lock").open("ab")
    except OSError as error:
        raise SettingsError(
            f"Setting 'results' names {results.root}, which cannot be written: {error.strerror}."
        ) from None
    try:
        fcntl.flock(holder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        holder.close()
        raise BusyError(
            f"Another run is using {results.root}. Wait for it, or choose another results folder."
        ) from None
    return holder
