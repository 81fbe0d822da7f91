"""Users' files: sheets, word lists, chunk files, reviews and conversions."""
