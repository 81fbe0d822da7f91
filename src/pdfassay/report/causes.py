"""The report's wording: every code in plain words, and a flagged page's one cause with what would mend it."""

from pdfassay.audit.reasons import AuditReason, NotChecked
from pdfassay.page.reasons import DAMAGE_NAMES, Reason, Unchecked

# The report spells out any code that is missing here.
WORDING = {
    "reasons": {reason: reason.explanation for reason in Reason},
    "damage": DAMAGE_NAMES,
    "unchecked": {kind: kind.explanation for kind in Unchecked},
    "audit": {reason: reason.explanation for reason in (*AuditReason, *NotChecked)},
}

# On a map or a chart, all of these have one cause.
POOR_TEXT = (
    Reason.LOW_CHAR_YIELD,
    Reason.LOW_SPATIAL_COVERAGE,
    Reason.DOUBTFUL_NUMBERS,
    Reason.WORD_ERRORS,
    Reason.UNKNOWN_WORDS,
    Reason.JUNK_TEXT,
    Reason.LOOK_ALIKE_WORDS,
    Reason.UNPRINTABLE_CHARACTERS,
    Reason.NO_WORDS,
    Reason.LOW_OCR_CONFIDENCE,
    Reason.LOW_CONFIDENCE,
    Reason.ILLEGIBLE,
)

_TYPE = "Type the page, or try quality=high."
_CORRECT = "Correct what is marked and accept the page, or try quality=high."
_OTHER_COPY = "Find a sound copy of the file, or type the page."
_READ = "Run with quality=standard if this run was fast. Otherwise type the page."

# In order: a page's cause is the first that it has. A failure to read comes before the poor text that follows from it.
_ACTIONS = {
    Reason.QUARANTINED_BY_USER: "Accept the page to serve it again.",
    Reason.MISSING_PAGE: "Add the page to the supplied text.",
    Reason.LOST_CONTENT: _OTHER_COPY,
    Reason.PAGE_NOT_DRAWN: _OTHER_COPY,
    Reason.PLACEHOLDER: "Print the form or the attached files to PDF, and add those.",
    # Their explanations name the setting.
    **dict.fromkeys((Reason.OCR_TIMED_OUT, Reason.OCR_CRASHED, Reason.OCR_TOO_LARGE, Reason.UNKNOWN_OCR_LANGUAGE), ""),
    Reason.MISSING_OCR_LANGUAGE: "Name the page's language in ocr_language. pdfassay doctor lists the installed ones.",
    Reason.LAYER_WITHOUT_PRINT: "Leave it quarantined or, if the page is blank, save it as an empty page.",
    Reason.UNREAD_PRINT: _TYPE,
    **dict.fromkeys((Reason.NO_TEXT_LAYER, Reason.TEXT_IN_OUTLINES, Reason.STAMP_ONLY, Reason.UNREAD_PICTURE), _READ),
    Reason.LAYER_CONTRADICTED: _TYPE,
    Reason.MODEL_UNCONFIRMED: "Compare the text with the print, and accept the page if they agree.",
    **dict.fromkeys(POOR_TEXT, _CORRECT),
    **dict.fromkeys((Reason.LOW_CHAR_YIELD, Reason.LOW_SPATIAL_COVERAGE, Reason.NO_WORDS, Reason.ILLEGIBLE), _TYPE),
}
# A reader's guess at why it failed is often wrong about the page, so these say only what is known.
_CAUSES = {
    Reason.ILLEGIBLE: "OCR could not read the print reliably.",
    Reason.MISSING_OCR_LANGUAGE: "OCR took the text for a language whose model is not installed, and left it alone.",
}


def causes() -> list[dict[str, object]]:
    """In order, each with the reasons that show it."""
    figure = {
        "reasons": POOR_TEXT,
        "figure": True,
        "cause": "The page is a map or a chart, and its labels could not be read as text.",
        "action": "Leave it quarantined, or type what you need of it.",
    }
    listed: list[dict[str, object]] = []
    for reason, action in _ACTIONS.items():
        if reason == POOR_TEXT[0]:
            listed.append(figure)
        listed.append({"reasons": [reason], "cause": _CAUSES.get(reason, reason.explanation), "action": action})
    return listed
