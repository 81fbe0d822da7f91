"""The one grammar of numbers, so that 41.9 is never found inside 141.95, nor 3 inside -3, nor 0.5 taken for <0.5."""

import re
from functools import lru_cache
from typing import NamedTuple

from pdfassay.text.normalise import fold, fold_text

# Each unit or multiplier under its usual symbol, with the other ways to write it.
_UNIT_NAMES = (
    *("% percent pct", "‰", "° degree degrees", "g/t gpt", "oz/t oz/ton opt", "ppm", "ppb"),
    *("m metre metres meter meters", "km kilometre kilometres kilometer kilometers", "mi mile miles"),
    *("cm centimetre centimetres centimeter centimeters", "mm millimetre millimetres millimeter millimeters"),
    *("ft foot feet", "inch inches", "ha hectare hectares", "acre acres"),
    *("t tonne tonnes", "ton tons", "kt", "mt", "kg kilogram kilograms", "g gram grams", "mg", "μg", "μm"),
    *("oz ounce ounces", "lb lbs pound pounds", "thousand", "million", "billion"),
)
UNITS = {name: names[0] for names in map(str.split, _UNIT_NAMES) for name in names}
YEAR = re.compile(r"(?:1[89]|20)\d\d")

_RAISED = "⁰¹²³⁴-⁹⁻"
_DIGIT = rf"[\d¼-¾⅐-⅞₀-₉{_RAISED}]"
# A dash is a sign unless it joins: 1920-25, WFY-001, 5%-10%. A point starts a number unless it ends a word.
_SIGN = r"(?<![\w)\]%°'\"-])-"
_POINT = r"(?:(?<![\w.)\]])\.)?"
_REST = rf"(?:[.,/:·⁄]{_DIGIT}+)*(?:[eE][-+]\d+)?"
_PLAIN = rf"{_POINT}{_DIGIT}+{_REST}"
_SPACED = rf"{_POINT}(?:\d{{1,3}}(?: \d{{3}}(?!\d))+|{_DIGIT}+){_REST}"
_CURRENCY = "[$€£¥₹฿]"
_UNIT_WORD = "|".join(sorted(filter(str.isalpha, UNITS), key=len, reverse=True))
# A symbol, a listed unit, a rate such as m3/s, a metric symbol such as mW, or a few letters that touch the number.
_UNIT = (
    rf"[%‰٪]|[°º˚][CF]?\b|[°º˚℃℉]|per\s?cent\b|(?:[^\W\d_]{{1,3}}[23]?/[^\W\d_]{{1,3}}|(?i:{_UNIT_WORD})"
    rf"|[mkMGμ](?:[gtlLWJVa]|Pa|Hz)|(?<=\d)[^\W\d_]{{1,3}})[23]?\b"
)
_EXPONENT = re.compile(rf"(?<=\d)(?:[eE][-+]\d+|[{_RAISED}]+)\Z")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
_USUAL_SYMBOLS = str.maketrans("⩽≦⩾≧º˚٪", "≤≤≥≥°°%")


def _number_pattern(digits: str) -> re.Pattern[str]:
    return re.compile(rf"(?=[-.]|{_DIGIT})(?:{_SIGN})?{digits}")


def _quantity_pattern(digits: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?P<bound>[<>]=?|[≤≥⩽⩾≦≧±≈]) ?)?(?:(?P<early_sign>{_SIGN})?(?P<currency>{_CURRENCY}) ?)?"
        rf"(?P<number>(?P<sign>{_SIGN})?(?P<digits>{digits}))(?: ?(?P<unit>{_UNIT}))?"
    )


# For folded text, where every dash is a hyphen. The second also takes 1 500 000 as one number.
NUMBER, SPACED_NUMBER = _number_pattern(_PLAIN), _number_pattern(_SPACED)
_QUANTITY, _SPACED_QUANTITY = _quantity_pattern(_PLAIN), _quantity_pattern(_SPACED)


class Quantity(NamedTuple):
    """A number with all that changes its meaning, such as `<$1,500.50` or `-3.2 g/t`. An absent part is ""."""

    span: tuple[int, int]  # of it all, in the text as it was given
    number_span: tuple[int, int]
    bound: str
    currency: str
    sign: str
    digits: str  # as printed, with points and grouping
    exponent: str  # raised digits, which may also mark a footnote, or e-3
    unit: str  # as printed

    @property
    def number(self) -> str:
        """As printed, but for the shape of its dash."""
        return self.sign + self.digits + self.exponent

    @property
    def value(self) -> str:
        """The same for `1,500.5`, `1 500·5` and `1500.5`, and for `.5` and `0.5`. Trailing zeros count."""
        return self.sign + value_of(self.digits) + self.exponent


def find_quantities(text: str, spaced: bool = False) -> list[Quantity]:
    """Every quantity in a text. Use `spaced` only where cells stand more than one space apart."""
    folded = fold(text)
    return [
        _quantity(found, folded.span(*found.span()), folded.span(*found.span("number")))
        for found in (_SPACED_QUANTITY if spaced else _QUANTITY).finditer(folded.text)
    ]


@lru_cache(1 << 14)
def parse_quantity(text: str) -> Quantity | None:
    """The quantity that a word or a cell is, brackets and the punctuation after it aside. None for any other text."""
    core = text.rstrip(" )]*.,;:")
    found = find_quantities(core, spaced=True)
    return found[0] if found and found[0].span == (len(core) - len(core.lstrip(" ([*")), len(core)) else None


def numbers_in(text: str, spaced: bool = False) -> list[str]:
    """The numbers of a text, each with its sign. Much quicker than `find_quantities`."""
    return (SPACED_NUMBER if spaced else NUMBER).findall(fold_text(text))


def value_of(number: str) -> str:
    """A number without its grouping, and with a plain point. Any other comma stays: it may be a decimal comma."""
    number = number.replace("·", ".")
    if _THOUSANDS.fullmatch(number):
        return number.replace(",", "").replace(" ", "")
    return number.replace(".", "0.", 1) if number.startswith((".", "-.")) else number


def _quantity(found: re.Match[str], span: tuple[int, int], number_span: tuple[int, int]) -> Quantity:
    parts = found.groupdict("")
    exponent = _EXPONENT.search(parts["digits"])
    return Quantity(
        span,
        number_span,
        bound=parts["bound"].translate(_USUAL_SYMBOLS).replace("<=", "≤").replace(">=", "≥"),
        currency=parts["currency"],
        sign=parts["early_sign"] or parts["sign"],
        digits=parts["digits"][: exponent.start()] if exponent else parts["digits"],
        exponent=exponent[0] if exponent else "",
        unit=parts["unit"].translate(_USUAL_SYMBOLS),
    )
