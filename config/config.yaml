# Settings of pdfassay. Each can also be given as `--config name=value`.


# ---- Folders and the run as a whole.

# The corpus. Nothing is ever written here.
data: "data"

# Where everything is written.
results: "results"

# Publish, then exit non-zero if a document, page count, anchor or audited page failed.
strict: false

# Jobs per stage. Scoring uses one core for each; extraction and OCR use all.
shards: 8

# Try again the documents and pages that timed out or crashed.
retry: false

# Go on although all or most of the documents in the results are gone from the corpus.
allow_missing: false


# ---- How hard to try.

# fast scores and never runs OCR. standard runs OCR where needed. high adds readers.
quality: "standard"


# ---- How words become text.

# auto keeps both columns and tables. layout and raw serve the text of pdftotext.
text_mode: "auto"

# A text_mode for single documents, by name.
text_modes: {}


# ---- Running heads, merged columns, broken tables and figure pages.

# Share of the page, from each edge, in which running heads and footers stand.
head_margin: 0.13

# How alike, 0 to 100, two misread copies of a running head must be.
head_similarity: 80.0

# A page with a picture and no more words is a figure page.
figure_page_words: 60

# Share of a page that images must cover to count as a picture.
figure_page_image_ratio: 0.15

# Fewest lines that are reported as merged columns.
merged_column_lines: 4

# Fewest rows that are reported as a broken table.
broken_table_rows: 3


# ---- Scores and quarantine.

# A page under this confidence is BAD, and is re-read.
min_confidence: 80.0

# A page with a higher estimated share of wrong words is BAD and quarantined.
max_word_error: 0.075

# Share of a page's characters that must be printable.
min_printable_ratio: 0.9

# Share of a page's glyphs, or of the print on a scan, that must become text.
min_char_yield: 0.5

# Share of the print on a scan that the text's word boxes must cover.
min_spatial_coverage: 0.6

# Mean confidence that the OCR engine must have in its own reading.
min_ocr_confidence: 70.0

# Fewer words than this on a page hint at a missing text layer.
min_words: 100

# auto finds each document's language. A two-letter ISO 639-1 code, such as fr, sets it for all.
language: "auto"


# ---- How Tesseract reads a page or a crop.

# auto finds script and language from the page. Or Tesseract's names, such as deu or tha+eng.
ocr_language: "auto"

# tesserocr runs Tesseract in process, which is faster. auto uses it where it is installed.
ocr_driver: "auto"

# Seconds allowed for one reader on one page.
ocr_timeout: 300.0


# ---- Re-reading damaged pages.

# A scan is read again if its text layer has this estimated share of wrong words.
reread_word_error: 0.03

# A scan is read again if more than this share of its layer's words are numbers.
reread_number_share: 0.15

# On a sound digital page, text is looked for in images this share of it or larger.
min_image_share: 0.02

# For quality=high, the readers that follow OCR, in order, while a page stays quarantined: vision (only if
# vision_endpoint is set), and markdown:NAME for the conversions under markdown/NAME. rapidocr is part of
# every OCR, named or not.
readers: ["vision"]

# A model's reading is quarantined unless OCR bears out this share of it.
min_model_support: 0.6

# The base URL that the vision reader sends pictures of pages to, such as http://localhost:11434/v1. Its key
# is read from the environment variable PDFASSAY_VISION_KEY.
vision_endpoint: null

# The model's name at that endpoint.
vision_model: null

# Pages that may be sent to the endpoint, over all runs into one results folder.
vision_pages: 100

# Seconds to wait for one reply.
vision_timeout: 180.0

# Further tries after a rate limit or a server's error.
vision_retries: 3

# Length of a reply. One that is cut short is never served.
vision_max_tokens: 8192


# ---- Cutting documents into chunks.

# Characters in a chunk. A token is about four.
chunk_size: 2000


# ---- Verifying anchors.

# Letters and digits that an ellipsis in a quote may skip.
ellipsis_skip: 1000

# Similarity, 0 to 100, from which a passage is suggested for a missing quote.
suggestion_similarity: 60.0

# Characters that a search handle may have.
handle_length: 60

# Nearby words, the unit included, that a figure must share with its second occurrence.
figure_context: 2

# Probability, 0 to 100, from which the page image bears out a number.
figure_confidence: 80.0


# ---- Auditing conversions.

# Audit against OCR on every page, with pictures masked, even where the text layer is sound.
audit_force_ocr: false

# Image coverage from which extra text may describe a picture and is only Review.
audit_image_ratio: 0.15

# OCR confidence from which a word counts as read for certain.
audit_sure_confidence: 85.0

# Make a page Review for a note, such as a misspelt running head, or hidden text.
audit_raise_notes: false

# Second readings of disputed places, per page and converter.
audit_max_crops: 60

# Size of one conversion file.
max_markdown_mb: 100.0

# Text in one conversion, without its markup and embedded images.
max_markdown_characters: 20000000

# Depth of nested HTML tables, or of nested blocks in a converter's JSON.
max_markdown_nesting: 64

# With quality=high: a sentence-embedding model in ONNX form, by Hugging Face name or as a folder.
embedding_model: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

# With quality=high: similarity from which reworded text is Review and not Fail.
paraphrase_cosine: 0.7


# ---- The HTML report.

# Images of flagged pages and failed anchors, most useful first. quality=fast draws none.
report_images: 100

# Flagged and audited pages whose text the report holds, most useful first.
report_pages: 500

# The longer side of a page's image.
report_image_pixels: 1400

# Seconds allowed for drawing one image.
report_image_timeout: 20.0

# A report with a larger share of its non-blank pages quarantined is not usable.
report_max_quarantined: 0.2


# ---- Limits on one document.

# Seconds allowed for extracting up to 200 pages of one document.
timeout: 300.0

# Memory that reading one document may take.
max_memory_mb: 4096

# Size of a PDF.
max_file_mb: 2048.0

# Size of a file of supplied text.
max_text_mb: 200.0

# Pages in one document.
max_pages: 20000

# Width and height of a page.
max_page_inches: 400.0

# Words on one PDF page. A page of supplied text may have 25 characters for each.
max_page_words: 200000
