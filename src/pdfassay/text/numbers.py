"""What counts as one number, so that 41.9 is never found inside 141.95, nor 3 inside -3."""

import re

_DIGITS = r"[\d¼-¾⅐-⅞⁰¹²³⁴-⁹₀-₉⁻]+"
# A dash is a sign unless it joins: 1920-25, WFY-001, 5%-10%. A point starts a number unless it ends a word.
_START = r"(?=[-.\d¼-¾⅐-⅞⁰¹²³⁴-⁹₀-₉⁻])(?:(?<![\w)\]%°'\"-])-)?(?:(?<![\w.)\]])\.)?"
_REST = rf"(?:[.,/:·⁄]{_DIGITS})*(?:[eE][-+]\d+)?"

# For folded or normalised text, where every dash is a hyphen.
NUMBER = re.compile(rf"{_START}{_DIGITS}{_REST}")
# Also takes 1 500 000 as one number. Only for text that keeps table cells more than one space apart.
GROUPED_NUMBER = re.compile(rf"{_START}(?:\d{{1,3}}(?: \d{{3}}(?!\d))+|{_DIGITS}){_REST}")
YEAR = re.compile(r"(?:1[89]|20)\d\d")

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")


def without_grouping(number: str) -> str:
    """1,500 and 1 500 as 1500. Any other comma stays: it may be a decimal comma."""
    return number.replace(",", "").replace(" ", "") if _THOUSANDS.fullmatch(number) else number
