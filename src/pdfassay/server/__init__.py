"""`pdfassay serve`: the report, live on loopback, where a person settles and corrects pages."""
