"""One page beside its conversion."""

from pdfassay.audit.comparing.differences import Difference
from pdfassay.audit.reference import Reference
from pdfassay.audit.settings import AuditSettings
from pdfassay.inputs.conversions.converted import ConvertedPage
from pdfassay.text.tiling import Tiling


class Comparison:
    """Both sides, and what was matched.

    Throughout the audit, `theirs` and `printed` name the page's side, and `ours` and `written` the conversion's.
    """

    def __init__(self, reference: Reference, converted: ConvertedPage, tiling: Tiling, settings: AuditSettings) -> None:
        self.reference, self.converted, self.tiling, self.settings = reference, converted, tiling, settings
        self.source, self.markdown, self.tiles = reference.keyed, converted.keyed, tiling.tiles()

    def keys(self, difference: Difference) -> tuple[str, str]:
        """The page's letters and digits, and the conversion's."""
        return self.source.key[slice(*difference.source)], self.markdown.key[slice(*difference.markdown)]

    def texts(self, difference: Difference) -> tuple[str, str]:
        """The same with their case, and the spaces and punctuation within them."""
        return self.source.slice(*difference.source), self.markdown.slice(*difference.markdown)
