"""Running heads, merged columns, broken tables and figure pages."""

from pdfassay.settings.section import Section


class StructureSettings(Section):
    """Running heads, merged columns, broken tables and figure pages."""
