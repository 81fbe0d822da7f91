"""Patterns must match alike on every Python that is supported."""

import re
from pathlib import Path

import pdfassay

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_group_repeats_possessively():
    """Debian 12's Python gets those wrong, and text hidden in a comment would pass the audit."""
    sources = Path(pdfassay.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if POSSESSIVE_GROUP.search(path.read_text("utf-8"))] == []
