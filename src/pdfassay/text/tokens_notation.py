"""Tokens that are neither words nor damage: units, abbreviations, identifiers, formulas, addresses, code, maths."""

import re

# Short or without a vowel, so that no word list can tell them from noise.
_UNITS = """
    mm cm km nm um dm ft yd yds mi sq cu ha ac ml mL dl dL cc gal bbl mg kg ug ng pg oz ozs lb lbs cwt dwt kt Mt Gt Moz
    koz Mlb ppm ppb ppt gpt opt tpd tpa tpy wt pct mol mmol meq ms ns sec min hr hrs yr yrs ka Ma Ga Hz kHz MHz GHz rpm
    mph kph cfs gpm mgd psi Pa kPa MPa GPa hPa mb mbar atm kN kJ MJ cal kcal Btu kW MW GW kWh MWh GWh hp mV kV mA kVA eV
    keV MeV GeV nT mT mGal mS dB pH Eh deg rad kB KB Mb Gb px pt dpi bp kb kDa mM nM Bq Gy Sv asl bn
"""
_ABBREVIATIONS = """
    Mr Mrs Ms Dr Drs St Jr Sr Ltd Inc Co Corp Pty plc Bros Mts Rd Ph PhD BSc MSc Sc pp vs cf et al etc eg ie viz ca op
    cit ed eds vol vols Vol Fig Figs fig figs Eq Eqs eq Ch ch pl Pl Nos nos Nr nr avg max std Tel Jan Feb Apr Jun Jul
    Aug Sep Sept Oct Nov Dec sp spp ln log exp sin cos tan lim doi http https www pdf
    de da di du del des la le van von der den
    def int var len str ret func const bool elif ptr buf num mmHg nth
"""
_ELEMENTS = """
    H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Y Zr Nb Mo
    Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl
    Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu
"""
SYMBOLS = frozenset(symbol for symbol in (_UNITS + _ABBREVIATIONS + _ELEMENTS).split() if len(symbol) > 1)

_ELEMENT = "|".join(sorted(_ELEMENTS.split(), key=len, reverse=True))
_LETTERS_ALONE = re.compile(
    rf"""
    (?:{_ELEMENT}){{2,6}}(?<=[a-z].|.[a-z])(?:Eq)?    # NaCl, ZnS
    | (?:{_ELEMENT})(?:Eq|OH)
    | (?=[IVXLC]{{2}})C{{0,3}}(?:XC|XL|L?X{{0,3}})(?:IX|IV|V?I{{0,3}})
    | [ACGTU]{{8,}}                                     # DNA
    | (?=[ivx]{{2}})x{{0,3}}(?:ix|iv|v?i{{0,3}})
    """,
    re.VERBOSE,
)
_WHOLE = re.compile(
    r"""
    [^a-z]*\d[^a-z]*s?                                # DDH-01, OL1204, 1920s
    | \d[\d\W]*[^\W\d]+(?:[/.-][^\W\d]+)*\d?          # 21st, 2.5g/t, 30-day, 1998a
    | [\d.,]+(?:[a-z]{0,2}[x×-][\d.,]+)+[a-z]{0,3}    # 25x25m, 1.5e-3
    | [^\W\d]{1,3}\d[\d\W]*[^\W\d]?                   # km2, p12, Fig3a
    | [^\W\d]{2,}(?:[-/][^\W\d]+)*\W{0,3}\d[\d\W]*[a-z]?   # pre-1900, No.5, and a word with its footnote number
    | (?:[A-Z][a-z]?[\d.()\[\]+·/:-]*){2,}(?<![a-z])  # Fe2O3, Ca(OH)2
    | (?:[A-Z][a-z]?\d+)+(?:[A-Z][a-z]?\d*)+
    | (?:\d+[A-Z][a-z]?[/-]?)+                        # 87Sr/86Sr
    | (?:[^\W\d]{1,2}\.-?)+[^\W\d]                    # U.S, e.g, Ph.D
    | (?:[A-Z][a-z]{0,3}\.-?)+[A-Z][a-z]*             # J.Smith, P.Eng
    | [^\W\d]{1,4}\d?(?:/[^\W\d]{1,3}\d?)+            # g/t, m3/s
    | [a-z](?:[-+−]\d)?,[a-z\d](?:[-+−/]\d)* | \w+(?:,[\w+−/-]{1,3}){2,} | [A-Z]+[a-z],[a-z]  # indices: i,j,k
    | [^\W\d]+\(e?s\)?                                # sample(s)
    """,
    re.VERBOSE,
)
_ANYWHERE = re.compile(
    r"""
    ://|^www\.|\w@\w|^10\.\d{4,}/|^doi:               # addresses
    | \w\.(?:com|org|net|gov|edu|ca|uk|au|de|pdf|txt|csv|dat|xlsx?|docx?|html?|xml|json|py|exe|jpe?g|png|zip)\b
    | \w_\w|\w\(\)|\w::\w|\w->\w|</?\w+/?>|\\[A-Za-z]{2,}|\w\[\w+\]|\w\.\w+\(  # code and markup
    | \w\]\[\w|\w/\w+\.[a-z]|\?\w+=|^[a-z]{1,4}\([a-z]\d?,$
    | [\w)\]}][=<>+*^][-\w(\[{\\]|[_^]\{|\b\w{1,3}\([\w,+-]{1,9}\)  # mathematics
    | \d[-/:][A-Za-z]{2,}[-/:]\d|[A-Z]-?\d+[-/]\w      # 12-Jan-03, H4-2a
    | [±×÷°µ′″\u2070-\u209f\u2100-\u214f\u2190-\u22ff\u27e6-\u27ef\U0001d400-\U0001d7ff]
    """,
    re.VERBOSE,
)
_GREEK_SYMBOL = re.compile(r"(?=.*[\u0370-\u03ff])(?!.*[\u0370-\u03ff\u1f00-\u1fff]{3})")
_DIGIT_IN_WORD = re.compile(r"[A-Za-z]?[a-z]+[015][a-z]{2,}|[A-Za-z][a-z]+[015][a-z]+|[A-Z]{3,}[01][A-Z]{2,}")
_LIST_LABEL = re.compile(r"\(\w\)\W*|\[\w\]\W*|\w\)|[A-Z]\.[,;)]?|[pv]\.")


def is_notation(token: str, core: str) -> bool:
    if core in SYMBOLS or (len(core) == 1 and _LIST_LABEL.fullmatch(token)):
        return True
    if core.isalpha() and core.isascii():
        return bool(_LETTERS_ALONE.fullmatch(core)) or (token[0] in "\\<" and bool(_ANYWHERE.search(token)))
    if _DIGIT_IN_WORD.fullmatch(core):
        return False
    return bool(_ANYWHERE.search(token) or _WHOLE.fullmatch(core) or _GREEK_SYMBOL.match(core))
