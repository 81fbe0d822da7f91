"""What is served for each page, and how pages add up to a report."""
