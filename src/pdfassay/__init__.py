"""Page-marked text from PDF reports, with a verdict on what can be trusted."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pdfassay.api.bench import bench
    from pdfassay.api.clean import clean
    from pdfassay.api.corpus import run
    from pdfassay.api.diff import diff
    from pdfassay.api.files import analyze, audit_conversion, extract, verify_anchors
    from pdfassay.api.frames import read_table
    from pdfassay.api.results import open_results
    from pdfassay.api.show import show
    from pdfassay.api.tables import table_frame
    from pdfassay.api.user_cache import user_cache
    from pdfassay.bundle import snakefile
    from pdfassay.errors import PdfassayError

__all__ = [
    "PdfassayError",
    "analyze",
    "audit_conversion",
    "bench",
    "clean",
    "diff",
    "extract",
    "open_results",
    "read_table",
    "run",
    "show",
    "snakefile",
    "table_frame",
    "user_cache",
    "verify_anchors",
]

# Imported on first use, so that the command line and the workflow start without pandas and MuPDF.
_HOMES = {
    "errors": ["PdfassayError"],
    "bundle": ["snakefile"],
    "api.bench": ["bench"],
    "api.clean": ["clean"],
    "api.corpus": ["run"],
    "api.diff": ["diff"],
    "api.files": ["analyze", "audit_conversion", "extract", "verify_anchors"],
    "api.frames": ["read_table"],
    "api.results": ["open_results"],
    "api.show": ["show"],
    "api.tables": ["table_frame"],
    "api.user_cache": ["user_cache"],
}

# The function `extract` shares its name with a subpackage. Python binds a subpackage here when it is first imported,
# so that is done now and undone.
import_module("pdfassay.extract")
globals().pop("extract", None)


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"pdfassay.{module}"), name)
    raise AttributeError(f"module 'pdfassay' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
