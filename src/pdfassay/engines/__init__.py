"""The only contact with MuPDF, poppler, Tesseract and other readers."""
