"""Tables of figures as Markdown, and their marked places in a page of the docs."""

import re
from collections.abc import Iterable

Row = dict[str, str]  # cells by column heading
Table = list[Row]

MARKED = re.compile(r"^(<!-- figure: (?P<name>\w+) -->\n)(?:(?!<!-- figure).)*?(<!-- end -->)$", re.M | re.S)


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part:,}/{whole:,})" if whole else "n/a"


def rate(outcomes: Iterable[object]) -> str:
    """The share of outcomes that are true."""
    flags = list(map(bool, outcomes))
    return share(sum(flags), len(flags))


def render(table: Table) -> str:
    headings = list(dict.fromkeys(heading for row in table for heading in row))
    lines = [headings, *([row.get(heading, "") for heading in headings] for row in table)]
    head, *body = ("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
    return "\n".join([head, "|---" * len(headings) + "|", *body])


def marked_names(page: str) -> list[str]:
    return [place["name"] for place in MARKED.finditer(page)]


def replace_marked(page: str, name: str, table: str) -> str:
    return MARKED.sub(lambda place: f"{place[1]}\n{table}\n\n{place[3]}" if place["name"] == name else place[0], page)
