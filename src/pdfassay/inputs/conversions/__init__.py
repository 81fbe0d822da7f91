"""Other tools' conversions: finding them, and reading their pages as plain text."""
