"""Every code in the tables, in plain words. The report spells out any code that is missing here."""

from pdfassay.audit.reasons import AuditReason
from pdfassay.page.reasons import DAMAGE_NAMES, Reason

REASONS = {str(reason): reason.explanation for reason in Reason}
DAMAGE = {str(kind): name for kind, name in DAMAGE_NAMES.items()}
AUDIT = {str(reason): reason.explanation for reason in AuditReason}
