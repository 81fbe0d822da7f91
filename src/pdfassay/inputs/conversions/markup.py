"""Markdown, with its HTML and LaTeX, as the text that a reader would see.

Every line stays on its line, so that a finding can name it. That rules out Markdown parsers, which also drop
the cells that a row has beyond its header. Structure that the audit needs is kept as control characters.
"""

import html
import re
from dataclasses import dataclass
from itertools import pairwise

from pdfassay.errors import InputError
from pdfassay.inputs.conversions.latex import SMALL_TYPE, printed_text, tabulars_as_html

ROW_START, CELL, ROW_END = "\x1d", "\x1f", "\x1e"
TABLE_EDGE = "\x0e"  # where a table starts or ends
# After a cell's opening: one for each further column and row that it spans, and one if it lies past the table's width.
WIDER, DEEPER, SURPLUS = "\x0f", "\x10", "\x11"
BREAK = "\x1c"  # a line break that is not one in the file
MATH_START, MATH_END = "\x01", "\x02"
LABEL_START, LABEL_END = "\x03", "\x04"  # around the label of a footnote or list item, which is numbered afresh
ITALIC_LINE = "\x05"
_ESCAPED_BAR, _ESCAPED_LESS = "\x06", "\x07"
# These bound the growth of the text.
_LONGEST_SPANS = {"colspan": (WIDER, 50), "rowspan": (DEEPER, 200)}
_RESERVED = re.compile("[\x01-\x07\x0e-\x12\x1c-\x1f\u2008]")
_TO_DISPLAY = str.maketrans(
    dict.fromkeys((ROW_START, MATH_START, MATH_END, LABEL_START, LABEL_END, ITALIC_LINE), "")
    | dict.fromkeys((TABLE_EDGE, WIDER, DEEPER, SURPLUS), "")
    | {CELL: " | ", BREAK: " ", ROW_END: " "}
)

# Every repeat that may fail is bounded or stops at its own opening, so that unclosed markup costs linear time.
# Groups repeat inside (?>...), because Python before 3.11.5 matches a possessive group wrongly.
# Each turn of such a group takes memory, so plain characters are taken a run at a time.
_FRONT_MATTER = re.compile(r"\A\s{0,4}---[ \t]*\n(?:[a-z_]{1,40}:[^\n]*\n(?:[ -][^\n]*\n){0,50}){1,50}---[ \t]*$", re.M)
_COMMENT = re.compile(r"<!--((?>(?:[^<-]++|-(?!->)|<(?!!--))*))-->")
_FENCE = re.compile(r"^[ \t]{0,8}(?:`{3,}|~{3,})[ \t]*[\w+-]{0,20}[ \t]*$", re.M)
_TARGET = r"\((?>(?:[^()\n]++|\([^()\n]*+\))*)\)"
_IMAGE = re.compile(rf"!\[((?>(?:[^\[\]]++|\[[^\[\]]*+\])*))\](?:{_TARGET}|\[[^\[\]\n]*+\])?")
_OMITTED_PICTURE = re.compile(
    r"==> picture \[\d+ x \d+\] intentionally omitted <==|-{3,5} (?:Start|End) of picture text -{3,5}"
)
_MARKER_DESCRIPTION = re.compile(r"Image /page/\d{1,6}/\w{1,20}/\d{1,6} description:([^\n<]*+)")
_LINK = re.compile(
    r"\[((?>(?:[^\[\]\n]++|\[[^\[\]\n]*+\])*))\]\((?:[a-z]{2,10}:|[#/.]|www\.|[\w/-]++\.[a-z]{2,4}\b)"
    r"(?>(?:[^()\n]++|\([^()\n]*+\))*)\)"
)
_LINK_DEFINITION = re.compile(
    r"^ {0,3}\[[^\[\]\n^]++\]:[ \t]*<?(?:[a-z]{2,10}:|[#/.])\S++(?:[ \t]+\"[^\"\n]*+\")?[ \t]*$", re.M
)
_REFERENCE_LINK = re.compile(r"(\[[^\[\]\n]++\])\[([^\[\]\n]++)\]")
_FOOTNOTE = re.compile(r"\[\^([^\[\]\s]{1,30})\]:?")
_CHECKBOX = re.compile(r"(?<=[-*+] )\[[xX ]\]|:(?:un)?selected:")
_DISPLAY_MATH = re.compile(
    r"(?<!\\)\$\$(?P<dollars>(?>(?:[^$]|\$(?!\$)){1,5000}))\$\$"
    r"|\\\[(?P<square>(?>(?:[^\\]++|\\[^\[\]])*))\\\]"
    r"|\\\((?P<round>(?>(?:[^\\]++|\\[^()])*))\\\)"
    r"|<math\b[^<>]*+>(?P<tag>(?>(?:[^<]++|<(?!/?math))*))</math>"
)
_INLINE_MATH = re.compile(r"(?<!\\)\$((?>(?:[^$\\\n\x1f<]++|<(?!/?t[dh]\b)|\\[^\n])+))\$(?!\d)")
_AMOUNT = re.compile(r" ?\d")
_LOOKS_LIKE_MATH = re.compile(r"\\[A-Za-z%]|[\^=]|\w_[\w{]|\A\S(?:[^\n]{0,20}\S)?\Z")
_TEXT_COMMAND = re.compile(
    r"\\(?:(?:hfill|hline|quad|qquad|qed|Box|square|blacksquare|newline|noindent|item)\b"
    r"|(?:text(?:bf|it|sc|tt|superscript|subscript)?|emph|underline|footnote(?:text)?|(?:sub)*section\*?|title)\{"
    r"|(?:begin|end)\{[a-z*]{1,20}\}(?:\{[lcr| ]{1,80}\})?)"
)
_DELIMITER_ROW = re.compile(r"[ \t|:]*+-[-\t |:]*+")
_BLOCK_TAGS = (
    "article|aside|blockquote|body|br|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]|head|header|"
    "hr|html|li|main|nav|ol|p|pre|section|summary|table|tbody|tfoot|thead|ul|page_number|watermark|signature"
)
_INLINE_TAGS = (
    "a|abbr|b|big|cite|code|col|colgroup|del|em|font|i|img|ins|kbd|link|mark|meta|s|small|span|strike|strong|sub|sup|tt|u|"
    "var|chem|input"
)
_TAG = re.compile(
    rf"<(?P<closing>/?)(?:(?P<block>{_BLOCK_TAGS})|(?P<row>tr)|(?P<cell>t[dh])|(?P<inline>{_INLINE_TAGS}))"
    r"(?P<attributes>(?>(?:\s++[\w:-]++\s*+=\s*+(?:\"[^\"<]*+\"|'[^'<]*+'|[^\s<>]++)"
    r"|\s++(?:nowrap|checked|disabled))*))\s*+/?>",
    re.I,
)
_ROW_TAG = "\x12"  # until the row's first cell is known
_FIRST_CELL = re.compile(f"{_ROW_TAG}([^{CELL}{_ROW_TAG}{ROW_END}]*+){CELL}?")
_UNSHOWN = re.compile(r"<(style|title|script)\b[^<>]*+>[^<]*+</\1>|<!doctype [^<>]*+>|<\?xml [^<>]*+>", re.I)
_NUMBER_ATTRIBUTE = re.compile(r"""\b(colspan|rowspan|start|value)\s*=\s*["']?(\d{1,6})""", re.I)
# DeepSeek-OCR's label and box of a block, and the tokens that models leave in their output.
_MODEL_TOKEN = re.compile(r"<\|ref\|>\w{1,30}<\|/ref\|>(?=<\|det)|<\|det\|>[^<]*+<\|/det\|>|<[|｜]/?[\w▁]{1,30}[|｜]>")
_BACKSLASH_LESS = re.compile(r"(?<!\\)((?>(?:\\\\)*))\\<")
_ALT = re.compile(r"""\balt\s*=\s*(?:"([^"]*)"|'([^']*)')""", re.I)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_ITALIC_LINE = re.compile(r"^[ \t>]*+([*_])(?=[^\s*_][^\n]*[^\s*_]\1[ \t]*$)", re.M)
_LINE_MARKUP = re.compile(r"^[ \t]*+(?>(?:>(?:[ \t]++|$|(?=\D)))*)(?:#{1,6}[ \t])?", re.M)
_EMPHASIS = re.compile(r"\\([!-/:-@\[-`{-~])|\*{2,}|(?<![\w*])[*_]{1,2}(?=\S)|(?<=\S)[*_]{1,2}(?![\w*])|~~|`")


@dataclass(slots=True)
class Plain:
    text: str
    asides: str  # picture descriptions and comments: they are not checked, but may hold words of the page


def plain_text(markdown: str, max_nesting: int) -> Plain:
    """Raises InputError where tables nest deeper than the limit."""
    asides: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        asides.append(match[1])
        return " " + _line_breaks(match)

    text = _FRONT_MATTER.sub(_line_breaks, _RESERVED.sub(" ", markdown))
    text = _FENCE.sub("", _UNSHOWN.sub(_line_breaks, _COMMENT.sub(set_aside, text)))
    text = tabulars_as_html(_MODEL_TOKEN.sub(_line_breaks, text))
    if "[" in text or ":" in text:
        text = _without_links(_IMAGE.sub(set_aside, text))
    text = _MARKER_DESCRIPTION.sub(set_aside, text)
    text = _ITALIC_LINE.sub(ITALIC_LINE, _OMITTED_PICTURE.sub("", text))
    text = _DISPLAY_MATH.sub(_formula, _LINE_MARKUP.sub("", text))
    if "|" in text:
        text = _mark_pipe_tables(text.replace("\\|", _ESCAPED_BAR))
    if "$" in text:
        text = _INLINE_MATH.sub(_formula, text)
    if "\\" in text:
        text = _TEXT_COMMAND.sub(" ", text.replace("\\checkmark", "✓"))
    if "<" in text:
        text = _without_tags(_BACKSLASH_LESS.sub(rf"\1{_ESCAPED_LESS}", text), asides, max_nesting)
    text = _ENTITY.sub(_character, _EMPHASIS.sub(r"\1", text))
    return Plain(text.replace(_ESCAPED_BAR, "|").replace(_ESCAPED_LESS, "<"), "\n".join(asides))


def displayed(plain: str) -> str:
    """A stretch of plain text on one line, for a person to read."""
    return " ".join(plain.translate(_TO_DISPLAY).split())


def _line_breaks(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _character(match: re.Match[str]) -> str:
    character = html.unescape(match[0])
    return " " if character.isspace() else character


def _without_links(text: str) -> str:
    text = _CHECKBOX.sub(" ", _FOOTNOTE.sub(rf"{LABEL_START}\1{LABEL_END}", _LINK.sub(r"\1", text)))
    defined = {line[0].split("]")[0].strip(" [").lower() for line in _LINK_DEFINITION.finditer(text)}
    if not defined:
        return text
    # Without a definition, "[1][2]" is two citations.
    return _REFERENCE_LINK.sub(lambda m: m[1] if m[2].lower() in defined else m[0], _LINK_DEFINITION.sub("", text))


def _formula(match: re.Match[str]) -> str:
    body = match[match.lastindex or 0]
    opens_price = body[-1].isspace() or _AMOUNT.match(match.string, match.end())
    prices = not match.lastgroup and _AMOUNT.match(body) and opens_price and "\\" not in body
    if prices or not _LOOKS_LIKE_MATH.search(body.strip() if match.lastgroup else body):
        return match[0]  # two prices, or brackets that were escaped
    return MATH_START + printed_text(body).replace("|", _ESCAPED_BAR).replace("<", _ESCAPED_LESS) + MATH_END


def _mark_pipe_tables(text: str) -> str:
    lines = text.split("\n")
    width = None  # of the table that the line is in
    for number, (line, following) in enumerate(pairwise([*lines, ""])):
        if "|" not in line:
            width = None
        elif width and _DELIMITER_ROW.fullmatch(line) and lines[number - 1].startswith(TABLE_EDGE):
            lines[number] = ""
        elif not width and "|" in following and _DELIMITER_ROW.fullmatch(following):
            width = len(_cells(following, 0))
            lines[number] = TABLE_EDGE + _row(line, width)
        elif width is not None or line.lstrip().startswith("|"):
            lines[number] = TABLE_EDGE * (width is None) + _row(line, width or 0)
            width = width or 0
    return "\n".join(lines)


def _cells(line: str, width: int) -> list[str]:
    cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    if width and len(cells) > width and "$" in line:
        # The bars of a formula are often left unescaped.
        mended = _cells(_INLINE_MATH.sub(lambda formula: formula[0].replace("|", _ESCAPED_BAR), line), 0)
        return mended if len(mended) == width else cells
    return cells


def _row(line: str, width: int) -> str:
    """`width` is that of the table's delimiter row, or 0 if it has none."""
    cells = _cells(line, width)
    return ROW_START + CELL.join(SURPLUS + cell if 0 < width <= at else cell for at, cell in enumerate(cells)) + ROW_END


def _without_tags(text: str, asides: list[str], max_nesting: int) -> str:
    depth = 0
    lists: list[int | None] = []  # for each open list, the number of its next item, or None if it has bullets

    def replace(tag: re.Match[str]) -> str:
        nonlocal depth
        name, opens = (tag["block"] or tag["inline"] or "").lower(), not tag["closing"]
        numbers = {key.lower(): int(value) for key, value in _NUMBER_ATTRIBUTE.findall(tag["attributes"])}
        mark = BREAK if tag["block"] else ""
        if name in ("sup", "sub"):
            mark = SMALL_TYPE if opens else " "  # such a figure is no part of the number beside it
        elif tag["row"]:
            mark = _ROW_TAG if opens else ROW_END
        elif tag["cell"] and opens:
            spans = (sign * (min(numbers.get(key, 1), most) - 1) for key, (sign, most) in _LONGEST_SPANS.items())
            mark = CELL + "".join(spans)
        elif name == "table":
            mark, depth = BREAK + TABLE_EDGE, depth + 1 if opens else max(0, depth - 1)
            if depth > max_nesting:
                raise InputError(f"HTML tables nest more than {max_nesting} deep (max_markdown_nesting)")
        elif name in ("ol", "ul") and opens:
            lists.append(numbers.get("start", 1) if name == "ol" else None)
        elif name in ("ol", "ul") and lists:
            lists.pop()
        elif name == "li" and opens and lists and lists[-1] is not None:
            number = numbers.get("value", lists[-1])
            mark, lists[-1] = f"{BREAK}{LABEL_START}{number}{LABEL_END}. ", number + 1
        elif name == "li" and opens:
            mark = BREAK + "- "
        elif name == "img" and (alt := _ALT.search(tag["attributes"])):
            asides.append(alt[1] or alt[2] or "")
        return mark + _line_breaks(tag)

    return _FIRST_CELL.sub(rf"{ROW_START}\1", _TAG.sub(replace, text))
