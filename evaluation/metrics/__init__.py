"""Measures of any tool's output against labels, one a module."""
