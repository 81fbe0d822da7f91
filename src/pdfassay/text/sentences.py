"""Where sentences end."""

import re

# A stop followed by a capital, or a blank line. `Dr. Smith` splits too, which only makes a sentence shorter.
SENTENCE_END = re.compile(r"[.!?。\n](?:(?<=\n)[^\S\n]*\n|(?<!\n)[\"')\]”’»]*\s+(?=[^\sa-z\d]))")
# After its stop a line may have closing marks, and the numbers of footnotes.
_CLOSED = re.compile(r"[.!?:。][\"'”’»)\]\d,–-]*\Z")
_LONGEST_ENDING = 12


def is_open(line: str) -> bool:
    """Whether a line stops in the middle of a sentence."""
    return not _CLOSED.search(line.rstrip()[-_LONGEST_ENDING:])
