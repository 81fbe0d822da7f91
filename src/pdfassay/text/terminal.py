"""Keeping document text and file names from steering the terminal."""

import re

# Control codes, and the marks that reverse the direction of what follows.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """One line, with every control code spelled out."""
    return UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def plain_json(content: str) -> str:
    """The same JSON with those characters escaped, which `json.dumps` leaves alone without `ensure_ascii`."""
    return UNSAFE.sub(lambda found: found[0] if found[0] == "\n" else f"\\u{ord(found[0]):04x}", content)


def plain_lines(text: str) -> str:
    return "\n".join(plain(line.expandtabs()) for line in text.split("\n"))
