"""Every reason for a finding or for a page's status, with its wording."""

from pdfassay.page.reasons import ExplainedCode


class AuditReason(ExplainedCode):
    CHANGED_DIGITS = ("changed_digits", "A number differs from the page.")
    SIGN_OR_POINT = ("sign_or_point", "A sign or a decimal point differs from the page.")
    CHANGED_SYMBOL = ("changed_symbol", "A symbol differs from the text layer, which may itself be wrong about it.")
    CHANGED_UNIT = (
        "changed_unit",
        "A unit, a percent or currency sign, or the mark for feet or inches differs from the page.",
    )
    JOINED_NUMBERS = ("joined_numbers", "Two numbers of the page were joined into one.")
    WRONG_COLUMN = ("wrong_column", "A value stands in another column than on the page.")
    TEXT_SET_ASIDE = ("text_set_aside", "Text of the page stands only in a comment or a description.")
    OCR_IS_OFF = ("ocr_is_off", "The audit was told to use OCR, but quality=fast runs none.")
    NEGATION = ("negation", "A negation was added or lost.")
    CHANGED_WORD = ("changed_word", "The wording differs from the page.")
    RESPELLED_WORD = ("respelled_word", "The scan seems to have a misspelling, where the conversion has a real word.")
    CHANGED_CASE = ("changed_case", "A chemical symbol is written in another case, which makes it another substance.")
    CHANGED_ACCENT = ("changed_accent", "An accent differs from the page.")
    JOINED_AT_LINE_END = ("joined_at_line_end", "Two numbers were joined where a line ends in a hyphen.")
    SPLIT_BY_CELL = ("split_by_cell", "A number was split between two cells.")
    MISSPELT_RUNNING_HEAD = ("misspelt_running_head", "A running head or footer is worded differently.")
    DOUBLED_LABEL = ("doubled_label", "A label is given twice.")
    MAY_BE_RUNNING_HEAD = ("may_be_running_head", "Text at the edge of the page is missing. It may be a running head.")
    ADDED_WORD = ("added_word", "A word was added.")
    INVENTED_TEXT = ("invented_text", "The conversion has text that is not on the page.")
    REPLACED_TEXT = ("replaced_text", "Text of the page was replaced by other text.")
    TEXT_ON_BLANK_PAGE = ("text_on_blank_page", "The conversion has text for a blank page.")
    NO_SUCH_PAGE = ("no_such_page", "The conversion has text for a page that the PDF does not have.")
    MAY_DESCRIBE_PICTURE = ("may_describe_picture", "The conversion has extra text, which may describe a picture.")
    DROPPED_TEXT = ("dropped_text", "Text of the page is missing from the conversion.")
    DROPPED_PAGE = ("dropped_page", "The whole page is missing from the conversion.")
    PICTURE_TEXT_DROPPED = ("picture_text_dropped", "Text inside a picture is missing from the conversion.")
    REPEATED_TEXT = ("repeated_text", "Text is repeated.")
    WRONG_ROW = ("wrong_row", "A value stands in another row than on the page.")
    WRONG_HEADING = ("wrong_heading", "A heading stands over other columns than on the page.")
    FUSED_ROWS = ("fused_rows", "The values of several rows stand in one cell.")
    STACKED_VALUES = ("stacked_values", "Two lines of values under one label, or in one ruled box, share their cells.")
    TABLE_AS_PROSE = ("table_as_prose", "The rows of a table run together in one paragraph.")
    ROW_TORN_APART = ("row_torn_apart", "A table is written as plain text, and the values of a row are out of order.")
    FUSED_COLUMNS = ("fused_columns", "The values of several columns stand in one cell.")
    CELL_PAST_HEADINGS = (
        "cell_past_headings",
        "A row has more cells than the table's head, and viewers leave them out.",
    )
    CHANGED_MARK = ("changed_mark", "The ticks or crosses of a row differ from the page.")
    EXCHANGED = ("exchanged", "Cells or words have changed places.")
    SPLICED_COLUMNS = ("spliced_columns", "Lines of two columns are spliced together.")
    PARAPHRASE = ("paraphrase", "The text was reworded, with much the same meaning.")
    WEAK_REFERENCE = ("weak_reference", "The page itself could not be read well enough to judge the conversion.")
    NOT_COMPARED = ("not_compared", "The print is too fine or too unclear here for the conversion to be checked.")
    COPIED_MISREADING = ("copied_misreading", "The conversion agrees with a reading that the print does not bear out.")
    WRONG_DOCUMENT = (
        "wrong_document",
        "The conversion shares next to no text with the PDF. It is of another document.",
    )
    EMPTY_CONVERSION = ("empty_conversion", "The conversion has no text at all.")
    NO_REFERENCE = ("no_reference", "The page has no readable text to hold the conversion against.")
    NO_CONVERSION = ("no_conversion", "The converter has no file for this report.")
    NO_PDF = ("no_pdf", "The corpus has no report of this name.")
    ANOTHER_FILE_AUDITED = ("another_file_audited", "Another file of this converter was audited for the same report.")
    UNREADABLE_PDF = ("unreadable_pdf", "The PDF could not be read.")
    UNREADABLE_CONVERSION = ("unreadable_conversion", "The conversion could not be read.")
    UNREADABLE_REFERENCE = ("unreadable_reference", "The supplied OCR could not be read.")
    TIMED_OUT = ("timed_out", "The audit took too long.")
    CRASHED = ("crashed", "The audit crashed.")
    TOO_LARGE = ("too_large", "The audit took too much memory.")
    HIDDEN_TEXT = ("hidden_text", "The conversion has text that the PDF holds but does not show.")


class NotChecked(ExplainedCode):
    """What could not be checked on a page. It is no evidence of a fault, so it does not change the status."""

    SCAN = ("scan", "The page was read from an image, so a short word, a tick or a cell that both sides lack passes.")
    UNREAD_PRINT = (
        "unread_print",
        "OCR left some print unread or in doubt, and the conversion may lack it too.",
    )
    UNCLEAR_PRINT = ("unclear_print", "A difference in a word was too fine or too unclear to be settled.")
    SUPPLIED_TEXT = ("supplied_text", "The reference is supplied text, so neither print nor columns were looked at.")
    TABLE_AS_LINES = ("table_as_lines", "A table is written as plain lines, so its columns were not checked.")
    FORMULA = ("formula", "Formulas were checked for their letters and digits, and not for their structure.")
    SIGNS = ("signs", "The two sides differ in signs such as *, †, = or arrows, which are not compared.")
    PICTURE_DESCRIPTION = ("picture_description", "A description of a picture was not held against the picture.")
    NO_NEGATION_LIST = ("no_negation_list", "Negations are not known in the language, so a short one may have moved.")
