"""Every reason for a verdict on a page and every kind of damage, with its wording."""

from enum import StrEnum
from typing import Self

REASON_SEPARATOR = "; "  # between the names in one cell of a published table


class ExplainedCode(StrEnum):
    """The value is the code in the published tables."""

    explanation: str

    def __new__(cls, code: str, explanation: str = "") -> Self:
        member = str.__new__(cls, code)
        member._value_, member.explanation = code, explanation
        return member


class Reason(ExplainedCode):
    # Why a page is EMPTY
    BLANK = ("blank", "The page is blank.")
    NO_PRINT = ("no_print", "The page holds a picture or drawing, and no print was seen in it.")
    NO_TEXT_SUPPLIED = ("no_text_supplied", "The supplied text has nothing for this page.")
    NO_TEXT_LAYER = ("no_text_layer", "The page is a picture with no text layer, and its text was not read.")
    TEXT_IN_OUTLINES = (
        "text_in_outlines",
        "The page is drawn with shapes and has little or no text layer. Any text in them was not read.",
    )
    UNREAD_PRINT = ("unread_print", "There is print on the page, and none of it could be read.")

    # Why it is BAD
    STAMP_ONLY = ("stamp_only", "The scan carries a stamp or a few words of text, and the picture itself was not read.")
    UNREAD_PICTURE = (
        "unread_picture",
        "The page is a picture with only a running head or a page number, and the picture was not read.",
    )
    NO_WORDS = ("no_words", "The text is only marks and symbols.")
    WORD_ERRORS = ("word_errors", "Too many words are estimated to be wrong.")
    DOUBTFUL_NUMBERS = (
        "doubtful_numbers",
        "Too many numbers were read unsurely, or could not be confirmed by a second reader.",
    )
    UNKNOWN_WORDS = (
        "unknown_words",
        "Few of the words are words of any language known here, as when a font is scrambled.",
    )
    JUNK_TEXT = ("junk_text", "Too much of the text has a shape that no language has.")
    LOOK_ALIKE_WORDS = (
        "look_alike_words",
        "The same words come in many spellings with letters of like shape, as OCR leaves them.",
    )
    UNPRINTABLE_CHARACTERS = (
        "unprintable_characters",
        "Too many characters are control codes, or have no meaning outside their font.",
    )
    LOW_CHAR_YIELD = ("low_char_yield", "Much of the page's print did not become text.")
    LOW_SPATIAL_COVERAGE = ("low_spatial_coverage", "The text's words do not lie where the page's print is.")
    LOW_OCR_CONFIDENCE = ("low_ocr_confidence", "The OCR engine was unsure of its own reading.")
    LOW_CONFIDENCE = ("low_confidence", "No one signal fails, but together they are under the limit.")
    MISSING_PAGE = ("missing_page", "The supplied text has no marker for this page.")
    LOST_CONTENT = ("lost_content", "Part of the page could not be decoded, so text may be missing.")
    PLACEHOLDER = ("placeholder", "The page stands in for a form or for attached files, which were not read.")

    # Notes, which do not change the verdict
    FEW_WORDS = ("few_words", "The scan has few words, which may mean that part of its text layer is missing.")
    NO_WORD_LIST = ("no_word_list", "There is no word list for this language, so wrong words could not be counted.")
    FENCED_OFF = ("fenced_off", "The page fails only by its tables or figures, which are listed whole as damage.")
    UNREAD_FIGURE_TEXT = ("unread_figure_text", "A figure on the page holds print that is not in the text.")

    # From OCR
    LAYER_REPLACED = (
        "layer_replaced",
        "The page's own text layer was damaged, and a better reading is served in its place.",
    )
    LAYER_CONFIRMED = (
        "layer_confirmed",
        "OCR reads much the same as the text layer has, so its odd words are probably as printed.",
    )
    LAYER_WITHOUT_PRINT = (
        "layer_without_print",
        "The scan has a text layer, but shows no print that the layer could be a reading of.",
    )
    LAYER_CONTRADICTED = (
        "layer_contradicted",
        "The page shows other words than its text layer has, as when a font is scrambled.",
    )
    PARTLY_REREAD = (
        "partly_reread",
        "Part of the text was read by OCR: damaged lines, or print that the text layer lacks.",
    )
    ILLEGIBLE = (
        "illegible",
        "OCR could make nothing of the print. It may be handwriting, or a script with no model installed.",
    )
    MISSING_OCR_LANGUAGE = (
        "missing_ocr_language",
        "The OCR model for this page's language is not installed, so the text was left alone.",
    )
    UNKNOWN_OCR_LANGUAGE = (
        "unknown_ocr_language",
        "The language is not one known here, so the text was left alone. Set ocr_language.",
    )
    OCR_TIMED_OUT = ("ocr_timed_out", "Reading the page took too long. Raise ocr_timeout, or set retry=true.")
    OCR_CRASHED = ("ocr_crashed", "The reader crashed on this page. Set retry=true to try again.")
    OCR_TOO_LARGE = ("ocr_too_large", "Reading the page took too much memory. Raise max_memory_mb.")
    TOO_LARGE_TO_SEE = (
        "too_large_to_see",
        "The page is too large to be drawn finely, so small print on it would not show.",
    )
    PAGE_NOT_DRAWN = ("page_not_drawn", "The page cannot be drawn, so it could not be read again.")
    VISION_FAILED = (
        "vision_failed",
        "The vision endpoint gave no usable reply for this page. Set retry=true to ask again.",
    )
    VISION_BUDGET_SPENT = (
        "vision_budget_spent",
        "The page was not sent to the vision endpoint, as vision_pages have been sent already.",
    )
    CONVERSION_UNREADABLE = ("conversion_unreadable", "The conversion that was named as a reader cannot be read.")
    MODEL_REJECTED = ("model_rejected", "A model's reading contradicted what OCR read surely, and is not served.")
    MODEL_UNCONFIRMED = ("model_unconfirmed", "The text is a model's reading, and OCR could confirm too little of it.")
    UNCONFIRMED_NUMBERS = ("unconfirmed_numbers", "The text has numbers that no second reader confirms.")

    # From the user's reviews and corrections
    ACCEPTED_BY_USER = ("accepted_by_user", "Accepted in the reviews file.")
    CORRECTED_BY_USER = ("corrected_by_user", "A person corrected part of the text.")
    TYPED_BY_USER = ("typed_by_user", "A person typed the whole page.")
    QUARANTINED_BY_USER = ("quarantined_by_user", "Quarantined in the reviews file.")

    # Damage to a word or to some lines
    CORRUPTED_NUMERAL = ("corrupted_numeral", "A number has letters where digits belong.")
    UNCONFIRMED_NUMBER = ("unconfirmed_number", "A second reading did not confirm a number.")
    DAMAGED_WORD = ("damaged_word", "A word is misread.")
    DAMAGED_LINE = ("damaged_line", "A line is mostly misread.")
    MERGED_COLUMNS = ("merged_columns", "Lines run across two columns.")
    DOUBTFUL_ORDER = ("doubtful_order", "Lines may be two columns or one, so their order is in doubt.")
    BROKEN_TABLE = ("broken_table", "A table has lost its rows or cells.")
    DOUBTFUL_TABLE = (
        "doubtful_table",
        "The page is sound without its tables and figures, so no part of them is trusted.",
    )
    FIGURE_LABELS = ("figure_labels", "Labels of a map or chart are misread, or could not be confirmed.")
    BROKEN_CHUNK = ("broken_chunk", "A chunk can be found by grep, but not by a JSON loader.")
    WRONG_GLYPH = ("wrong_glyph", "A character of the text layer is not what the page shows.")
    UNPROVED_GLYPH = ("unproved_glyph", "A character could not be checked against the print.")
    UNREAD_INK = ("unread_ink", "A line has a mark that no character accounts for.")

    # Text that is not served
    HIDDEN_TEXT = ("hidden_text", "The PDF holds text that no reader sees.")
    STACKED_TEXT = ("stacked_text", "The page has a second text layer.")
    COVERED_TEXT = ("covered_text", "Text lies under a box or a picture.")


class Unchecked(ExplainedCode):
    """What could not be checked about a passage. It is no evidence of a fault, so it does not change `trusted`."""

    SUPPLIED_TEXT = ("supplied_text", "The text was supplied, so no word, digit or column was held against print.")
    NO_WORD_LIST = ("no_word_list", "There is no word list for the language, so misspellings were not looked for.")
    GUESSED_CELL = (
        "guessed_cell",
        "No rule, blank or column of numbers shows a cell's row or column, which was inferred from its wording.",
    )
    SCANNED_WORDS = ("scanned_words", "On a scan, a word that was read surely and is well spelt had no second reader.")
    SCANNED_NUMBERS = ("scanned_numbers", "On a scan, a number was not held against the print, as with quality=fast.")
    PICTURES = ("pictures", "The page has pictures or drawings, and any small text in them is not served.")
    TURNED_TEXT = ("turned_text", "The page is printed sideways, where no strike-out or drawn sign is looked for.")
    PARTIAL_SENTENCE = (
        "partial_sentence",
        "The quote is part of a sentence that is not in English, so a negation or a condition may have been missed.",
    )
    SENTENCE_QUALIFIED = (
        "sentence_qualified",
        "The quote's sentence has a negation or a condition outside the quote, which may bear on it.",
    )


NUMBER_DAMAGE = (Reason.CORRUPTED_NUMERAL, Reason.UNCONFIRMED_NUMBER)

# The reasons that are kinds of damage, the gravest first. Each name completes "a page with".
DAMAGE_NAMES = {
    Reason.MISSING_PAGE: "no text supplied",
    Reason.LOST_CONTENT: "content that could not be decoded",
    Reason.PLACEHOLDER: "content that only some viewers show",
    Reason.WRONG_GLYPH: "characters that are not what is printed",
    Reason.CORRUPTED_NUMERAL: "corrupted numerals",
    Reason.UNCONFIRMED_NUMBER: "unconfirmed numbers",
    Reason.MERGED_COLUMNS: "merged columns",
    Reason.DOUBTFUL_ORDER: "lines in doubtful order",
    Reason.BROKEN_TABLE: "broken tables",
    Reason.DOUBTFUL_TABLE: "tables too damaged to trust",
    Reason.BROKEN_CHUNK: "chunks that a JSON loader cannot read",
    Reason.DAMAGED_LINE: "damaged lines",
    Reason.DAMAGED_WORD: "damaged words",
    Reason.OCR_TIMED_OUT: "OCR that took too long",
    Reason.OCR_CRASHED: "OCR that crashed",
    Reason.OCR_TOO_LARGE: "OCR that took too much memory",
    Reason.VISION_FAILED: "no usable reply from the vision model",
    Reason.VISION_BUDGET_SPENT: "no budget left for the vision model",
    Reason.CONVERSION_UNREADABLE: "a conversion that could not be read",
    Reason.PAGE_NOT_DRAWN: "content that cannot be drawn",
    Reason.MISSING_OCR_LANGUAGE: "no OCR model for the language",
    Reason.FIGURE_LABELS: "doubtful labels in figures",
    Reason.UNREAD_FIGURE_TEXT: "unread print in figures",
    Reason.STACKED_TEXT: "a second text layer (not served)",
    Reason.HIDDEN_TEXT: "hidden text (not served)",
    Reason.UNREAD_INK: "unread marks inside a line",
    Reason.UNPROVED_GLYPH: "characters that could not be checked against the print",
    Reason.COVERED_TEXT: "covered text (not served)",
}
