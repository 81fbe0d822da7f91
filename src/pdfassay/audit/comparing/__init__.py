"""Lining a conversion up with its page, and finding where the two differ."""
