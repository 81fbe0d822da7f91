"""Auditing a conversion against the words of its PDF.

`document.audit_document` audits a whole conversion. `document.compare_page(markdown, reading)` gives one page's
verdict with its findings, and `document.markdown_by_page(text, suffix, readings)` a file's plain text per page.
"""
