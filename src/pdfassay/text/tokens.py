"""Tokens, and what their shape alone says about them, in any language."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from pdfassay.text.normalise import fold_word
from pdfassay.text.tokens_notation import is_notation


class Shape(Enum):
    WORD = auto()  # letters, perhaps with hyphens, apostrophes or slashes between them
    NUMBER = auto()
    NOTATION = auto()  # identifier, unit, abbreviation, formula, address, code or mathematics
    CORRUPTED_NUMERAL = auto()
    DOUBTFUL_NUMERAL = auto()  # a corrupted numeral if OCR wrote it, and otherwise a label such as I204 or 10l
    MALFORMED = auto()  # letters with digits or marks among them
    UNPRINTABLE = auto()
    MARK = auto()  # a bullet, dash, operator or rule
    SPECK = auto()  # punctuation adrift, as OCR makes of dirt
    LONE_GLYPH = auto()  # one unprintable character, most often a bullet


# Characters that stand for a hyphen at the end of a line, and one that parts words without being whitespace.
_HYPHENS = "\u00ad\u2010\u2011\u05be¬"
_ZERO_WIDTH_SPACE = "\u200b"
_UNMAPPED_BULLET = re.compile(r"^( *)\ufffd(?=[A-Z][a-z]{2})", re.MULTILINE)
_SPACED_LEADER = re.compile(r"\.(?: +\.){2,}")
_LINE_END_HYPHEN = re.compile(r"-\n(?<=[^\W\d_]-\n)\s*(?=[^\W\d_])")
_TOKEN = re.compile(rf"(?:{_LINE_END_HYPHEN.pattern}|\S)+")
# Control codes, private use and the replacement character.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ue000-\uf8ff\ufffd-\uffff\U000f0000-\U0010ffff]")
# Symbol and Wingdings bullets, Adobe's bracket pieces and Thai fonts' shifted marks live in private use.
_SYMBOL_FONT = re.compile("[\uf020-\uf0ff\uf700-\uf71a\uf8e5-\uf8fe]")
_CID = re.compile(r"\(cid:\d+\)")  # pdfminer's spelling of an unmapped glyph
_INVISIBLE = re.compile("[\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_EDGES = "".join(mark for mark in map(chr, [*range(0x21, 0x300), *range(0x2010, 0x2070)]) if not mark.isalnum())
_EDGES = _UNPRINTABLE.sub("", _EDGES) + "€™−■□●○▪►➢✓،؛؟।、。，．：；！？（）「」『』《》【】"
_MARK = re.compile(r"[^.,:;'‘’`\"“”„~_!\\¢©»«°^{}]+|[.·…]{3,}|_{3,}|[|:-]{4,}")
_NUMBER = re.compile(r"\d[\d\W_]*")
_ASTRAY_IN_NUMBER = re.compile(r"[!?\\]|[.,:;]{2}(?<!\.\.)")
_WORD = re.compile(r"[^\W\d_]+(?:(?:[-'’׳״/&–—·]|--+|\.{3,}|…)[^\W\d_]+)*")
_JOINERS = re.compile(r"[-/&–—·….]+")
_VOWEL = re.compile("[aeiouyAEIOUY]")
_INNER_CAPITAL = re.compile("[a-z][A-Z]")
_NAME_OR_CODE = re.compile(r"(?:[A-Z][a-z]+){2,}[A-Z]*|[a-z]{3,}(?:[A-Z][a-z]{2,})+|[ie][A-Z][a-z]{2,}|Ma?c[A-Z]+")

AS_DIGITS = str.maketrans("lIOoSB", "110058")
_NUMERAL_LIKE = re.compile(r"[\dlIOoSB.,]+")
_DECIMAL = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)\.\d+|\d{1,3}(?:,\d{3})+|\d+,\d{1,2}")
# Not 20I5, which is a Fortran format, nor 52I, a map sheet.
_SURELY_CORRUPTED = re.compile(
    r"\d+[lOo]+\d+[lIO]*|1[89]I\d|\d+I\d{3,}|l\d{2,5}[lIO]*|I[89]\d[\dlIO]|\d+[lO]?OO+|\d{3,}O|1[89]\d[lI]"
)
_PERHAPS_CORRUPTED = re.compile(r"(?!1[678]O$|[OI][23]$|O\d\d)[\dlIO]+")  # but for isotopes, gases and codes
_LABEL = re.compile(r"[SB]|O\d")
_RANGE = re.compile("[-–—/:]")


def split_tokens(text: str) -> list[str]:
    """What whitespace separates. A word hyphenated at the end of a line is one token, hyphen included."""
    return _LINE_END_HYPHEN.sub("-", _tidied(text)).split()


def token_spans(text: str) -> list[tuple[int, int]]:
    """Where each token of `split_tokens` stands."""
    return [match.span() for match in _TOKEN.finditer(_tidied(text))]


def core_of(token: str) -> str:
    """A token without the punctuation around it."""
    return token.strip(_EDGES)


@lru_cache(maxsize=1 << 16)
def term_of(token: str) -> str:
    """The form in which vocabularies and users' word lists hold a token."""
    return fold_word(core_of(token)).removesuffix("'s")


def core_span(text: str, start: int, end: int) -> tuple[int, int]:
    """Where the core of the token at this place stands, or all of it if it has none."""
    core = core_of(text[start:end])
    first = text.find(core, start, end)
    return (first, first + len(core)) if core else (start, end)


def unprintable_characters(text: str) -> int:
    return len(_UNPRINTABLE.findall(_SYMBOL_FONT.sub("", text))) + sum(map(len, _CID.findall(text)))


def parts_of(core: str) -> list[str]:
    """The words in a token such as `lead-zinc` or `and/or`."""
    return _JOINERS.split(core)


def shape_of(token: str) -> Shape:
    if not token.isascii():
        token = unicodedata.normalize("NFC", _INVISIBLE.sub("", _SYMBOL_FONT.sub("", token))) or "•"
    if _UNPRINTABLE.search(token) or ("(cid:" in token and _CID.search(token)):
        return Shape.UNPRINTABLE if len(token) > 1 else Shape.LONE_GLYPH
    core = core_of(token)
    if not any(map(str.isalnum, core)):
        return Shape.MARK if _MARK.fullmatch(token) else Shape.SPECK
    if _NUMBER.fullmatch(core):
        return Shape.MALFORMED if _ASTRAY_IN_NUMBER.search(core) else Shape.NUMBER
    if not core.isalpha() and (numeral := _numeral_shape(core)):
        return numeral
    if is_notation(token, core):
        return Shape.NOTATION
    letters = core if core.isascii() else "".join(c for c in core if unicodedata.category(c)[0] != "M")
    return Shape.WORD if _WORD.fullmatch(letters) else Shape.MALFORMED


def has_no_vowel(word: str) -> bool:
    """True of a Latin word of two or more letters that is not an acronym."""
    return len(word) > 1 and word.isascii() and not _VOWEL.search(word) and not word.removesuffix("s").isupper()


def has_inner_capital(word: str) -> bool:
    """True of `tHe`, and not of `McLean` or `readFile`."""
    return not word.islower() and bool(_INNER_CAPITAL.search(word)) and not _NAME_OR_CODE.fullmatch(word)


def _numeral_shape(core: str) -> Shape | None:
    """Whether a number, or one end of a range or date, has letters where digits belong."""
    pieces = _RANGE.split(core)
    if not all(map(_NUMERAL_LIKE.fullmatch, pieces)):
        return None
    shapes = set(map(_piece_shape, pieces))
    return next((shape for shape in (Shape.CORRUPTED_NUMERAL, Shape.DOUBTFUL_NUMERAL) if shape in shapes), None)


def _piece_shape(piece: str) -> Shape | None:
    mended = piece.translate(AS_DIGITS)
    digits = sum(map(str.isdigit, piece))
    if mended == piece or not digits:
        return None
    if _DECIMAL.fullmatch(mended):
        if piece[-1] in "oSB" or _LABEL.match(piece):  # degrees, south, billions, an appendix or a code
            return None
        label = "S" in piece or "B" in piece or piece[0] == "I"
        return Shape.DOUBTFUL_NUMERAL if label else Shape.CORRUPTED_NUMERAL
    if _SURELY_CORRUPTED.fullmatch(piece):
        return Shape.CORRUPTED_NUMERAL
    return Shape.DOUBTFUL_NUMERAL if 2 * digits >= len(piece) and _PERHAPS_CORRUPTED.fullmatch(piece) else None


def _tidied(text: str) -> str:
    """With plain hyphens, bullets and dot leaders, and the same length as the text, so that offsets hold."""
    for hyphen in _HYPHENS:
        text = text.replace(hyphen, "-")
    if "\ufffd" in text:
        text = _UNMAPPED_BULLET.sub(r"\1•", text)
    return _SPACED_LEADER.sub(lambda leader: "." * len(leader[0]), text.replace(_ZERO_WIDTH_SPACE, " "))
