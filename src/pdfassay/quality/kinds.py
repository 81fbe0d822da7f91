"""The kinds of token. A page is scored from how many it has of each."""

from enum import IntEnum


class Kind(IntEnum):
    """Words run from the surest to the most suspect, so that a compound takes the highest kind of its parts."""

    # Known words go by length, because noise often makes a short word and hardly ever a long one.
    LONG_WORD = 0  # eight letters or more
    MEDIUM_WORD = 1  # six or seven
    WORD = 2  # four or five
    SHORT_WORD = 3
    RARE_WORD = 4  # five letters or fewer and seldom written, like much that noise makes
    TERM = 5  # in the user's lists, or recurring in the document
    ATTESTED = 6  # in no dictionary, but written by others, or made of known parts
    FOREIGN = 7  # in a script or language without a word list
    CAPITALS = 8  # unknown, in capitals
    NAME = 9  # unknown, with a capital
    SCRAP = 10  # two or three letters that make no everyday word
    UNKNOWN = 11
    NEAR_WORD = 12  # one edit from an everyday word
    RUN_TOGETHER = 13
    MISREAD_NAME = 14
    MISREAD = 15  # one look-alike letter from a far more frequent word
    MALFORMED = 16
    UNPRINTABLE = 17
    CORRUPTED_NUMERAL = 18
    DOUBTFUL_NUMERAL = 19
    NUMBER = 20
    LONG_NUMBER = 21  # three digits or more, and not all of them the 1 that dirt is read as
    NOTATION = 22
    LETTER = 23
    MARK = 24
    SPECK = 25
    LONE_GLYPH = 26  # one unprintable character, most often a bullet


KNOWN = slice(Kind.LONG_WORD, Kind.FOREIGN)
UNKNOWN = slice(Kind.CAPITALS, Kind.CORRUPTED_NUMERAL)
# Words, numbers and notation: all but marks.
COUNTED = slice(Kind.LONG_WORD, Kind.MARK)
# Added to the kind of a token with no vowel or a capital in the middle, unless a list has it.
JUNK = 32
