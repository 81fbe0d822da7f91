"""Numbers and dates that are written as words."""

import regex

from pdfassay.text.normalise import fold_text

# Without "un" and "ein", which are articles more often. A word caught by chance, such as "may", does no harm.
_WORDS = r"""
    zero one two three four five six seven eight nine ten eleven twelve dozens? once twice half double triple quarters?
    first second third fourth fifth sixth seventh eighth ninth tenth twelfth
    january february march april may june july august september october november december
    deux trois quatre cinq sept huit neuf dix onze douze treize quatorze quinze seize vingts? cents? mille moitié
    zwei drei vier fünf sechs sieben acht neun elf zwölf hälfte twee drie vijf zes zeven negen twaalf
    dos dois duas due tres três tre cuatro quatro quattro cinco cinque seis sei siete sete sette ocho oito otto
    nueve nove diez dez dieci doce doze trece treze catorce catorze quince veinte vinte cien cem mil mitad metade
    од(?:ин|на|но) дв[аеу]х? тр(?:и|ёх|ех) четыр\w+ пят\w+ шест\w+ сем[ьи] вос[еь]м\w+ девя\w+ сорока? ст[оа]
"""
# Parts of longer numbers: fourteen, fifty, dreiundzwanzig, doscientos.
_PARTS = r"""
    teen(?:th)?s?\b (?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ie) hundred thousand [mb]illi[oa] [mb]il[hjl][oóã]
    zehn zig\b dreißig hundert tausend tien\b tig\b honderd duizend trente [ux]ante\b quarante [aei]nta\b
    ci?ent[oa]s?\b dici\b \bd(?:ieci|ici|ez[eao]) \bvei?nt[iou] mila\b дцат десят сот\b ст[аи]\b тысяч милли
"""
_UNSPACED = (
    "[〇零一二两兩三四五六七八九十百千万萬亿億半]|ศูนย์|หนึ่ง|เอ็ด|สอง|ยี่|สาม|สี่|ห้า|หก|เจ็ด|แปด|เก้า|สิบ|ร้อย|พัน|หมื่น|แสน|ล้าน|ครึ่ง"
)
_WORD, _PART = ("|".join(listed.split()) for listed in (_WORDS, _PARTS))
_SPELLED = regex.compile(rf"{_UNSPACED}|\b(?:{_WORD})\b|\b(?=\w{{0,30}}?(?:{_PART}))[\p{{Latin}}\p{{Cyrillic}}]+")


def spelled_numbers(text: str) -> list[str]:
    return _SPELLED.findall(fold_text(text).lower())
