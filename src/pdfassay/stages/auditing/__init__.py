"""The tasks of rule audit_markdown."""
