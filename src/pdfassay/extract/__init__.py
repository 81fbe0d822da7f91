"""Reading the text layer of PDFs, and the pages of supplied text."""
