"""Which of Tesseract's models reads which language and script."""

from collections.abc import Collection

ENGLISH = "eng"

_LATIN = """af:afr az:aze bs:bos ca:cat cs:ces cy:cym da:dan de:deu en:eng eo:epo es:spa et:est eu:eus fi:fin fr:fra
ga:gle gl:glg hr:hrv hu:hun id:ind is:isl it:ita la:lat lt:lit lv:lav ms:msa mt:mlt nb:nor nl:nld nn:nor no:nor pl:pol
pt:por ro:ron sh:hrv sk:slk sl:slv sq:sqi sv:swe sw:swa tl:fil fil:fil tr:tur vi:vie"""
_OTHER = """am:amh ar:ara be:bel bg:bul bn:ben bo:bod el:ell fa:fas gu:guj he:heb hi:hin hy:hye ja:jpn ka:kat kk:kaz
km:khm kn:kan ko:kor lo:lao mk:mkd ml:mal mn:mon mr:mar my:mya ne:nep pa:pan ru:rus si:sin sr:srp ta:tam te:tel th:tha
uk:ukr ur:urd zh:chi_sim"""
# By ISO 639-1 code.
MODELS = dict(pair.split(":") for pair in f"{_LATIN} {_OTHER}".split())
LATIN_MODELS = frozenset(pair.split(":")[1] for pair in _LATIN.split())

_HAN = ("chi_sim", "chi_tra", "jpn")
# The models whose scripts PP-OCR reads too.
PPOCR_MODELS = LATIN_MODELS.union(_HAN)
# By the name that Tesseract's detector gives the script. The language within a script is then found from the text.
SCRIPT_MODELS = {
    "Arabic": ("ara", "fas"),
    "Bengali": ("ben",),
    "Cyrillic": ("rus", "ukr", "srp"),
    "Devanagari": ("hin",),
    "Greek": ("ell",),
    "Han": _HAN,
    "Hangul": ("kor",),
    "Hebrew": ("heb",),
    "Hiragana": ("jpn",),
    "Japanese": ("jpn", "chi_sim", "chi_tra"),
    "Kannada": ("kan",),
    "Katakana": ("jpn",),
    "Korean": ("kor", *_HAN),
    "Malayalam": ("mal",),
    "Tamil": ("tam",),
    "Telugu": ("tel",),
    "Thai": ("tha",),
}
# Tried in turn on print that nothing else reads, since the detector often errs on a few lines.
COMMON_MODELS = ("tha", "ara", "rus", "chi_sim", "jpn", "kor", "hin", "ell", "heb")


def model_for(language: str | None) -> str | None:
    return MODELS.get(language or "")


def language_of(languages: str) -> str | None:
    """The ISO 639-1 code for the first of some models."""
    return next((code for code, model in MODELS.items() if model == main_model(languages)), None)


def main_model(languages: str) -> str:
    return languages.partition("+")[0]


def with_english(model: str, installed: Collection[str]) -> str:
    """Reports in other scripts hold Latin names, units and formulas, which their own models turn into nonsense."""
    return model if model in LATIN_MODELS or ENGLISH not in installed else f"{model}+{ENGLISH}"


def first_guess(language: str | None, installed: Collection[str]) -> str:
    """The models to start with: the language's own, or English, or whatever there is."""
    others = sorted(set(installed) - {"osd", "equ"})
    model = next((model for model in (model_for(language), ENGLISH, *others) if model in installed), ENGLISH)
    return with_english(model or ENGLISH, installed)
