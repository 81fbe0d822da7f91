"""Reproduces the figures in the docs, and fits the models that pdfassay ships. See docs/benchmarks.md."""
