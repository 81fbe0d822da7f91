"""Whether a table's row can still be read from plain text or Markdown."""

import re
import unicodedata
from collections.abc import Sequence

CELL_GAP = re.compile(r" {2,}|\|")


def row_is_intact(cells: Sequence[str], text: str) -> bool:
    """Some line has the cells in their order, with a bar or a gap of two spaces between neighbours."""
    wanted = ["".join(unicodedata.normalize("NFKC", cell).split()) for cell in cells]
    pattern = re.compile(".*\0.*".join("\0*".join(map(re.escape, cell)) for cell in wanted))
    lines = unicodedata.normalize("NFKC", text).split("\n")
    return any(pattern.search(CELL_GAP.sub("\0", line).replace(" ", "")) for line in lines)
