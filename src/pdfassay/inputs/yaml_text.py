"""YAML in which every scalar stays text, so that the page 010 is not 8 and the quote "no" is not False."""

import re

import yaml

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# The C loader crashes on deep nesting, and aliases of aliases let a small file stand for a vast one.
_MAX_DEPTH = 100
_MAX_VALUES = 20_000_000
_NUMBER_SIGN = re.compile(r" +#\d")


def load_yaml(text: str) -> list[object]:
    """Each document that is not empty. Raises ValueError."""
    try:
        _check(text)
        return [value for value in yaml.load_all(text, _LOADER) if value]
    except yaml.YAMLError as error:
        raise ValueError(" ".join(str(error).replace('in "<unicode string>",', "at").split())) from None


def _check(text: str) -> None:
    lines = text.split("\n")
    values = 0
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    for event in yaml.parse(text, _LOADER):
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
        elif isinstance(event, yaml.CollectionEndEvent):
            name, before = opened.pop()
            sizes[name] = values - before
        elif isinstance(event, yaml.ScalarEvent) and event.value and not event.style:
            _check_whole(event, lines)
        if len(opened) > _MAX_DEPTH or values > _MAX_VALUES:
            raise ValueError(f"it is nested more than {_MAX_DEPTH} deep, or has more than {_MAX_VALUES:,} values")


def _check_whole(scalar: yaml.ScalarEvent, lines: list[str]) -> None:
    """`quote: Hole #3 was dry` would quietly be the quote "Hole"."""
    end = scalar.end_mark
    if end and end.line < len(lines) and _NUMBER_SIGN.match(lines[end.line], end.column):
        raise ValueError(f"# starts a comment in the middle of line {end.line + 1}. Put the text in quotes")
