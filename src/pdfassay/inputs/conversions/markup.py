"""Markdown, with its HTML and LaTeX, as the text that a reader would see.

Every line stays on its line, so that a finding can name it. That rules out Markdown parsers, which also drop
the cells that a row has beyond its header. Structure that the audit needs is kept as control characters.
"""

import html
import re
from dataclasses import dataclass

from pdfassay.errors import InputError
from pdfassay.inputs.conversions.latex import printed_text

ROW_START, CELL, ROW_END = "\x1d", "\x1f", "\x1e"
BREAK = "\x1c"  # a line break that is not one in the file
MATH_START, MATH_END = "\x01", "\x02"
LABEL_START, LABEL_END = "\x03", "\x04"  # around a footnote's label, which converters number afresh
ITALIC_LINE = "\x05"
_ESCAPED_BAR, _ESCAPED_LESS = "\x06", "\x07"
# Cells added to one row, which bounds the growth of the text.
_MOST_FILLED = 10
_RESERVED = re.compile("[\x01-\x07\x1c-\x1f]")
_TO_DISPLAY = str.maketrans(
    dict.fromkeys((ROW_START, MATH_START, MATH_END, LABEL_START, LABEL_END, ITALIC_LINE), "")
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
_INLINE_MATH = re.compile(r"(?<!\\)\$((?>(?:[^$\\\n\x1f]++|\\[^\n])+))\$(?!\d)")
_LOOKS_LIKE_MATH = re.compile(r"\\[A-Za-z%]|[\^=]|\w_[\w{]|\A\S(?:[^\n]{0,20}\S)?\Z")
_TEXT_COMMAND = re.compile(
    r"\\(?:(?:hfill|hline|quad|qquad|qed|Box|square|blacksquare|checkmark|newline|noindent|item)\b"
    r"|(?:text(?:bf|it|sc|tt|superscript|subscript)?|emph|underline|footnote(?:text)?|(?:sub)*section\*?|title)\{"
    r"|(?:begin|end)\{[a-z*]{1,20}\}(?:\{[lcr| ]{1,80}\})?)"
)
_DELIMITER_ROW = re.compile(r"[ \t|:]*+-[-\t |:]*+")
_BLOCK_TAGS = (
    "article|aside|blockquote|body|br|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|h[1-6]|head|header|"
    "hr|html|li|main|ol|p|pre|section|summary|table|tbody|tfoot|thead|ul|page_number|watermark|signature"
)
_INLINE_TAGS = (
    "a|abbr|b|big|cite|code|col|colgroup|del|em|font|i|img|ins|kbd|mark|meta|s|small|span|strike|strong|sub|sup|tt|u|"
    "var|chem|input"
)
_TAG = re.compile(
    rf"<(?P<closing>/?)(?:(?P<block>{_BLOCK_TAGS})|(?P<row>tr)|(?P<cell>t[dh])|(?P<inline>{_INLINE_TAGS}))"
    r"(?P<attributes>(?>(?:\s++[\w:-]++\s*+=\s*+(?:\"[^\"<]*+\"|'[^'<]*+'|[^\s<>]++)"
    r"|\s++(?:nowrap|checked|disabled))*))\s*+/?>",
    re.I,
)
_FIRST_CELL = re.compile(f"({ROW_START}[ \\t\\n]*+){CELL}")
_STYLE = re.compile(r"<style\b[^<>]*+>[^<]*+</style>", re.I)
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
    text = _FENCE.sub("", _STYLE.sub(_line_breaks, _COMMENT.sub(set_aside, text)))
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
        text = _TEXT_COMMAND.sub(" ", text)
    if "<" in text:
        text = _without_tags(text.replace("\\<", _ESCAPED_LESS), asides, max_nesting)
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
    prices = not match.lastgroup and body[0].isdigit() and body[-1].isspace() and "\\" not in body
    if prices or not _LOOKS_LIKE_MATH.search(body.strip() if match.lastgroup else body):
        return match[0]  # two prices, or brackets that were escaped
    return MATH_START + printed_text(body).replace("|", _ESCAPED_BAR).replace("<", _ESCAPED_LESS) + MATH_END


def _mark_pipe_tables(text: str) -> str:
    lines = text.split("\n")
    width = 0  # of the table that the line is in
    for number, line in enumerate(lines):
        if "|" not in line:
            width = 0
        elif _DELIMITER_ROW.fullmatch(line) and not width:
            lines[number], width = "", _row(line, 0).count(CELL) + 1
            if number and "|" in lines[number - 1]:
                lines[number - 1] = _row(lines[number - 1], width)
        elif width or line.lstrip().startswith("|"):
            lines[number] = _row(line, width)
    return "\n".join(lines)


def _row(line: str, width: int) -> str:
    """A viewer fills a short row up at its end."""
    cells = line.strip().removeprefix("|").removesuffix("|").replace("|", CELL)
    return ROW_START + cells + CELL * min(width - 1 - cells.count(CELL), _MOST_FILLED) + ROW_END


def _without_tags(text: str, asides: list[str], max_nesting: int) -> str:
    depth = 0

    def replace(tag: re.Match[str]) -> str:
        nonlocal depth
        name = (tag["block"] or tag["inline"] or "").lower()
        if name == "table":
            depth = max(0, depth - 1) if tag["closing"] else depth + 1
            if depth > max_nesting:
                raise InputError(f"HTML tables nest more than {max_nesting} deep (max_markdown_nesting)")
        if name == "img" and (alt := _ALT.search(tag["attributes"])):
            asides.append(alt[1] or alt[2] or "")
        if tag["row"]:
            mark = ROW_END if tag["closing"] else ROW_START
        elif tag["cell"]:
            mark = "" if tag["closing"] else CELL
        else:
            # A raised or lowered figure is no part of the number beside it.
            mark = BREAK if tag["block"] else " " if name in ("sup", "sub") else ""
        return mark + _line_breaks(tag)

    return _FIRST_CELL.sub(r"\1", _TAG.sub(replace, text))
