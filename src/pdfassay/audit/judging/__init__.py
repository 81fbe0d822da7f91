"""Deciding which differences are faults of the conversion, of what kind, and how surely."""
