"""LaTeX as the letters and digits that it prints."""

import re
import unicodedata

SMALL_TYPE = "\u2008"  # a space, before raised or lowered characters

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi "
    "omega"
)
_NAMED_OPERATORS = (
    "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log "
    "max min mod Pr sec sin sinh sup tan tanh"
)


def _greek() -> dict[str, str]:
    letters: dict[str, str] = {}
    for name in _GREEK.split():
        # Unicode spells it "lamda".
        letter = unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda').upper()}")
        letters |= {name: letter, f"var{name}": letter, f"up{name}": letter, name.title(): letter.upper()}
    return letters


_PRINTED = (
    _greek()
    | {name: f" {name} " for name in _NAMED_OPERATORS.split()}
    | {"bmod": " mod ", "pmod": " mod ", "ell": "l", "hbar": "ħ", "imath": "i", "jmath": "j", "AA": "Å"}
    | {"le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "lt": "<", "gt": ">"}
    | {"pm": "±", "times": "×", "cdot": "·", "circ": "°", "infty": "∞", "sum": "∑", "int": "∫", "quad": " "}
    | {"degree": "°", "textdegree": "°", "permil": "‰", "pounds": "£", "euro": "€", "div": "÷", "neq": "≠", "ne": "≠"}
    | {"checkmark": "✓", "prime": "′"}
)
# Commands whose argument is not printed.
_SILENT = re.compile(
    r"\\begin\{(?:array|tabular|alignat\*?|alignedat)\}\{[^{}\n]{0,80}\}"
    r"|\\(?:begin|end|label|[hv]space\*?|[hv]?phantom|(?:text)?color|cline)\{[^{}\n]{0,80}\}"
    r"|\\multi(?:column|row)\{\d+\}\{[^{}\n]{0,40}\}"
    r"|(?<=\\\\)\[[\d.]+[a-z]{2}\]"
)
_COMMAND = re.compile(r"\\([A-Za-z]+|[^\n])")
# Some converters space out the digits of a formula's numbers, which LaTeX prints closed up.
_SPACE_IN_NUMBER = re.compile(r"(?<=[\d.]) (?=\d)|(?<=\d) (?=\.\s?\d)")
_TABULAR_PART = re.compile(
    r"(?P<begin>\\begin\{tabular\}(?:\[\w\])?\{(?>(?:[^{}\n]++|\{[^{}\n]*+\})*)\})|(?P<end>\\end\{tabular\})"
    r"|(?P<row>\\\\(?:\[[\d.]+[a-z]{2}\])?)|(?P<cell>(?<!\\)&)"
    r"|\\(?:hline|(?:top|mid|bottom)rule|c(?:line|midrule)(?:\(\w+\))?\{[\d-]+\}|multirow(?:\[\w\])?\{-?\d+\}\{[^{}\n]*+\})"
)
_MULTICOLUMN = re.compile(r"<td>(\s*+)\\multicolumn\{(\d{1,3})\}\{(?>(?:[^{}\n]++|\{[^{}\n]*+\})*)\}")
_GROUPING = str.maketrans({"{": None, "}": None, "^": SMALL_TYPE, "_": SMALL_TYPE, "&": " ", "~": " "})


def printed_text(formula: str) -> str:
    """The formula without its commands. Line breaks are kept, so that lines can still be counted."""
    formula = _SPACE_IN_NUMBER.sub("", _SILENT.sub(" ", formula)).replace("}{", "} {")
    return _COMMAND.sub(_printed_command, formula).translate(_GROUPING)


def tabulars_as_html(text: str) -> str:
    """The text with each `tabular` as an HTML table. One within a cell only breaks that cell's lines."""
    if "\\begin{tabular}" not in text:
        return text
    depth = 0

    def replace(part: re.Match[str]) -> str:
        nonlocal depth
        if part.lastgroup == "begin":
            depth += 1
            return "<table><tr><td>" if depth == 1 else " "
        if not depth:
            return part[0]
        if part.lastgroup == "end":
            depth -= 1
            return " " if depth else "</tr></table>"
        if depth > 1 or not part.lastgroup:
            return "<br>" if part.lastgroup == "row" else " "
        return "</tr><tr><td>" if part.lastgroup == "row" else "<td>"

    return _MULTICOLUMN.sub(r'<td colspan="\2">\1', _TABULAR_PART.sub(replace, text))


def _printed_command(match: re.Match[str]) -> str:
    name = match[1]
    if name.isalpha():
        return _PRINTED.get(name, " ")
    return name if name in "%$#" else " "
