"""The labels that open the captions of figures and tables."""

import re

_TABLE = r"tab(?:le|el|leau|elle|la|ela)?|cuadro|табл\w*|表|ตารางที่"
_FIGURE = r"fig\w*|plate|chart|(?-i:[Mm]ap|MAP)|photo\w*|exhibit|abb\w*|gambar|рис\w*|[图図圖]|รูปที่|ภาพที่"
_LABEL = re.compile(
    rf"(?i)\s*+\W{{0,2}}+(?:(?P<table>{_TABLE})|{_FIGURE})\W{{0,2}}(?:\d|(?-i:[A-Z]{{1,2}}\W?\d|[IVX]+\b))"
)
# A line of prose may start with a reference too: "(Fig. 4).", "Table 2 shows".
_MENTION = re.compile(r"\s*(?:\(|\S+ ?[\w.]+(?:[–-]\d+)?(?:\)|,| [a-z]{3}))")


def has_label(text: str) -> bool:
    """Whether a text opens with a label such as `Figure 3`, `Map IV` or `Tabelle A-1`."""
    return _LABEL.match(text) is not None


def has_table_label(text: str) -> bool:
    label = _LABEL.match(text)
    return label is not None and label["table"] is not None


def opens_caption(text: str) -> bool:
    return has_label(text) and not _MENTION.match(text)
