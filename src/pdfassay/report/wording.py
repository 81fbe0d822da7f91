"""Every code in the tables, in plain words. The report spells out any code that is missing here."""

from pdfassay.quality import reasons as scoring
from pdfassay.recovery import reasons as recovery
from pdfassay.serving import reviews

REASONS = scoring.PLAIN_WORDS | recovery.PLAIN_WORDS | reviews.PLAIN_WORDS

# Each completes "a page with". The gravest come first.
DAMAGE = {
    "missing_page": "no text supplied",
    "lost_content": "content that could not be decoded",
    "corrupted_numeral": "corrupted numerals",
    "unconfirmed_number": "unconfirmed numbers",
    "merged_columns": "merged columns",
    "broken_table": "broken tables",
    "broken_chunk": "chunks that a JSON loader cannot read",
    "damaged_line": "damaged lines",
    "damaged_word": "damaged words",
    "ocr_timed_out": "OCR that took too long",
    "ocr_crashed": "OCR that crashed",
    "ocr_too_large": "OCR that took too much memory",
    "vision_failed": "no usable reply from the vision model",
    "vision_budget_spent": "no budget left for the vision model",
    "conversion_unreadable": "a conversion that could not be read",
    "page_not_drawn": "content that cannot be drawn",
    "missing_ocr_language": "no OCR model for the language",
    "unread_figure_text": "unread print in figures",
    "stacked_text": "a second text layer (not served)",
    "hidden_text": "hidden text (not served)",
}

AUDIT = {
    "changed_digits": "A number differs from the page.",
    "sign_or_point": "A sign or a decimal point differs from the page.",
    "changed_symbol": "A symbol differs from the text layer, which may itself be wrong about it.",
    "negation": "A negation was added or lost.",
    "changed_word": "The wording differs from the page.",
    "changed_accent": "An accent differs from the page.",
    "joined_at_line_end": "Two numbers were joined where a line ends in a hyphen.",
    "split_by_cell": "A number was split between two cells.",
    "misspelt_running_head": "A running head or footer is worded differently.",
    "doubled_label": "A label is given twice.",
    "may_be_running_head": "Text at the edge of the page is missing. It may be a running head.",
    "added_word": "A word was added.",
    "invented_text": "The conversion has text that is not on the page.",
    "replaced_text": "Text of the page was replaced by other text.",
    "text_on_blank_page": "The conversion has text for a blank page.",
    "no_such_page": "The conversion has text for a page that the PDF does not have.",
    "may_describe_picture": "The conversion has extra text, which may describe a picture.",
    "dropped_text": "Text of the page is missing from the conversion.",
    "dropped_page": "The whole page is missing from the conversion.",
    "picture_text_dropped": "Text inside a picture is missing from the conversion.",
    "repeated_text": "Text is repeated.",
    "wrong_row": "A value stands in another row than on the page.",
    "exchanged": "Cells or words have changed places.",
    "spliced_columns": "Lines of two columns are spliced together.",
    "paraphrase": "The text was reworded, with much the same meaning.",
    "weak_reference": "The page itself could not be read well enough to judge the conversion.",
    "no_reference": "The page has no readable text to hold the conversion against.",
    "no_conversion": "The converter has no file for this report.",
    "no_pdf": "The corpus has no report of this name.",
    "another_file_audited": "Another file of this converter was audited for the same report.",
    "unreadable_pdf": "The PDF could not be read.",
    "unreadable_conversion": "The conversion could not be read.",
    "unreadable_reference": "The supplied OCR could not be read.",
    "timed_out": "The audit took too long.",
    "crashed": "The audit crashed.",
    "too_large": "The audit took too much memory.",
}
