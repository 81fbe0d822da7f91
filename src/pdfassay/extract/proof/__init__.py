"""Checking a text layer against what its glyphs draw."""
