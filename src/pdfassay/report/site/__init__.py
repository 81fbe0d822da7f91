"""The page that holds the report: its markup, style and script."""
