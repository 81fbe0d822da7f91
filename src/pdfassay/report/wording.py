"""Every code in the tables, in plain words. The report spells out any code that is missing here."""

from pdfassay.quality import reasons as scoring
from pdfassay.recovery import reasons as recovery
from pdfassay.serving import reviews

REASONS = scoring.PLAIN_WORDS | recovery.PLAIN_WORDS | reviews.PLAIN_WORDS

DAMAGE = {
    "corrupted_numeral": "Corrupted numeral",
    "unconfirmed_number": "Number that a second reading did not confirm",
    "damaged_word": "Damaged word",
    "damaged_line": "Damaged line",
    "merged_columns": "Lines that merge two columns",
    "broken_table": "Table whose rows were lost",
    "broken_chunk": "Chunk that a JSON loader cannot read",
    "hidden_text": "Hidden text, not served",
    "stacked_text": "Second text layer, not served",
    "lost_content": "Content that could not be decoded",
    "missing_page": "Page missing from the supplied text",
}

AUDIT = {
    "changed_digits": "A number differs from the page.",
    "sign_or_point": "A sign or a decimal point differs from the page.",
    "changed_symbol": "A symbol differs from the text layer, which may itself be wrong about it.",
    "negation": "A negation was added or lost.",
    "changed_word": "The wording differs from the page.",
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
