"""The reasons that scoring gives."""

PLAIN_WORDS = {
    "blank": "The page is blank.",
    "no_text_layer": "The page is a picture with no text layer, and was not read.",
    "word_errors": "Too many words are estimated to be wrong.",
}
