"""Every reason that scoring gives, in plain words."""

PLAIN_WORDS = {
    # EMPTY
    "blank": "The page is blank.",
    "no_print": "The page holds a picture or drawing, and no print was seen in it.",
    "no_text_supplied": "The supplied text has nothing for this page.",
    "no_text_layer": "The page is a picture with no text layer, and its text was not read.",
    "text_in_outlines": "The page is drawn with shapes and has little or no text layer. Any text in them was not read.",
    "unread_print": "There is print on the page, and none of it could be read.",
    # BAD
    "stamp_only": "The scan carries a stamp or a few words of text, and the picture itself was not read.",
    "unread_picture": "The page is a picture with only a running head or a page number, and the picture was not read.",
    "no_words": "The text is only marks and symbols.",
    "word_errors": "Too many words are estimated to be wrong.",
    "doubtful_numbers": "Too many numbers were read unsurely, or could not be confirmed by a second reader.",
    "unknown_words": "Few of the words are words of any language known here, as when a font is scrambled.",
    "junk_text": "Too much of the text has a shape that no language has.",
    "look_alike_words": "The same words come in many spellings with letters of like shape, as OCR leaves them.",
    "unprintable_characters": "Too many characters are control codes, or have no meaning outside their font.",
    "low_char_yield": "Much of the page's print did not become text.",
    "low_spatial_coverage": "The text's words do not lie where the page's print is.",
    "low_ocr_confidence": "The OCR engine was unsure of its own reading.",
    "low_confidence": "No one signal fails, but together they are under the limit.",
    # Notes, which do not change the verdict
    "few_words": "The scan has few words, which may mean that part of its text layer is missing.",
    "no_word_list": "There is no word list for this language, so wrong words could not be counted.",
    "unread_figure_text": "A figure on the page holds print that is not in the text.",
}
