"""Tokens, word lists, page markers and normalising."""
