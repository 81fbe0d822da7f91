"""The reasons that recovery gives."""

PLAIN_WORDS = {
    "layer_replaced": "The page's own text layer was damaged, and a better reading is served in its place.",
    "layer_confirmed": "OCR reads much the same as the text layer has, so its odd words are probably as printed.",
    "layer_without_print": "The scan has a text layer, but shows no print that the layer could be a reading of.",
    "layer_contradicted": "The page shows other words than its text layer has, as when a font is scrambled.",
    "partly_reread": "Part of the text was read by OCR: damaged lines, or print that the text layer lacks.",
    "illegible": "OCR could make nothing of the print. It may be handwriting, or a script with no model installed.",
    "missing_ocr_language": "The OCR model for this page's language is not installed, so the text was left alone.",
    "unknown_ocr_language": "The language is not one known here, so the text was left alone. Set ocr_language.",
    "ocr_timed_out": "Reading the page took too long. Raise ocr_timeout, or set retry=true.",
    "ocr_crashed": "The reader crashed on this page. Set retry=true to try again.",
    "ocr_too_large": "Reading the page took too much memory. Raise max_memory_mb.",
    "too_large_to_see": "The page is too large to be drawn finely, so small print on it would not show.",
    "page_not_drawn": "The page cannot be drawn, so it could not be read again.",
    "vision_failed": "The vision endpoint gave no usable reply for this page. Set retry=true to ask again.",
    "vision_budget_spent": "The page was not sent to the vision endpoint, as vision_pages have been sent already.",
    "conversion_unreadable": "The conversion that was named as a reader cannot be read.",
    "model_rejected": "A model's reading contradicted what OCR read surely, and is not served.",
    "model_unconfirmed": "The text is a model's reading, and OCR could confirm too little of it.",
    "unconfirmed_numbers": "The text has numbers that no second reader confirms.",
}
