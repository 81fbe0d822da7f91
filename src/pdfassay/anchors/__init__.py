"""Verdicts on quotes and on the figures inside them."""
