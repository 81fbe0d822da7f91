"""Reading and drawing pages with MuPDF."""
