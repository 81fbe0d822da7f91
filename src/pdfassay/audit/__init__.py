"""Auditing a conversion against the words of its PDF.

`document.audit_document` audits a whole conversion. For one page, `document.compare_page(markdown, reading, ...)`
returns a verdict with findings, and `document.markdown_by_page(text, suffix, readings, ...)` reads a file into plain text per page.
"""
