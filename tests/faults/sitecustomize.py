"""On the PYTHONPATH of a test run, this logs every PDF that extraction opens and plays out faults in MuPDF."""

import os
import sys

if "pdfassay.runtime.worker_loop" in sys.orig_argv and "FAULTS_LOG" in os.environ:
    import ctypes
    import time
    from pathlib import Path

    from pdfassay.engines.mupdf import pages as mupdf

    real_open = mupdf.open_pdf

    def open_pdf(path):
        if sys._getframe(1).f_code.co_name != "_read_pdf":
            return real_open(path)
        with Path(os.environ["FAULTS_LOG"]).open("ab") as log:
            log.write(os.fsencode(path.name) + b"\0")
        fault = path.stem if os.environ.get("FAULTS") else None
        if fault == "crash":
            ctypes.string_at(0)
        if fault == "hang":
            ctypes.PyDLL(None).sleep(600)  # Holds the interpreter's lock, as MuPDF does.
        if fault == "swell":
            ballast = b"x" * (400 << 20)
            time.sleep(len(ballast))
        if fault == "raise":
            raise RuntimeError("syntax error in content stream")
        if fault == "change":
            path.write_bytes(path.read_bytes() + b"\n% changed\n")
        return real_open(path)

    mupdf.open_pdf = open_pdf
