"""The outside programs and optional packages that a run needs, checked before it starts."""

import hashlib
import os
from typing import Any

from pdfassay.engines.programs import program_version
from pdfassay.settings import Settings


def tool_versions(settings: Settings, *, audits: bool) -> dict[str, Any]:
    """Raises MissingToolError. A tool that these settings do not use has the version None."""
    uses_pdftotext = {settings.text_mode, *settings.text_modes.values()} != {"auto"}
    versions: dict[str, Any] = {
        "pdfinfo": program_version("pdfinfo"),
        "pdftotext": program_version("pdftotext") if uses_pdftotext else None,
        "passwords": _password_check(),
        "readers": None,
        "embeddings": None,
    }
    if settings.quality != "fast":
        from pdfassay.engines.readiness import check_readers

        versions["readers"] = check_readers(settings)
    if settings.quality == "high" and audits:
        from pdfassay.engines.embeddings import check_embeddings

        versions["embeddings"] = check_embeddings(settings)
    return versions


def _password_check() -> str | None:
    """Sixteen bits of a slow hash: enough to notice a corrected password, and far too few to find it."""
    passwords = os.environb.get(b"PDFASSAY_PASSWORDS")
    return hashlib.scrypt(passwords, salt=b"pdfassay", n=2**14, r=8, p=1, dklen=2).hex() if passwords else None
