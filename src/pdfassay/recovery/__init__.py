"""Which pages to read again, how to read a picture of a page, and which reading to serve."""
