"""The final text of each page, and the published tables, index and summary."""
