"""Assigning the text of a conversion to pages."""
