"""Auditing a conversion against the print of its PDF. Start at `document.audit_document`."""
