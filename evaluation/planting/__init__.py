"""Seeded makers of labelled faults, from documents that have no labels."""
