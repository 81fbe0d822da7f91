"""The tools and methods that pdfassay is compared with."""
