"""What the report holds of every document, whether it is written to files or served live."""

from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.report import parts
from pdfassay.report.causes import WORDING, causes
from pdfassay.report.columns import encode_object
from pdfassay.report.passages import differing_words
from pdfassay.report.site.shell import Site
from pdfassay.report.status import Standing, assess
from pdfassay.runtime.job import Job
from pdfassay.runtime.parquet import read_batches

# The script needs these to say what the budget left out, and where the limits lie.
SHOWN_SETTINGS = {"quality", "min_confidence", "report_images", "report_pages", "report_max_quarantined"}


@dataclass(frozen=True, slots=True)
class Contents:
    job: Job
    tables: Mapping[str, pa.Table]
    standing: Standing

    @classmethod
    def read(cls, job: Job) -> "Contents":
        standing = assess(
            job.published("documents", [*parts.OVERVIEW_COLUMNS, *parts.DETAIL_COLUMNS, "page_count_ok"]),
            job.published("pages", parts.PAGE_COLUMNS),
            read_batches(job.results.table("damage"), ["document", "page", "kind"]),
        )
        return cls(job, {name: job.published(name, columns) for name, columns in parts.COLUMNS.items()}, standing)

    def add_to(self, site: Site, crops: Mapping[int, object]) -> dict[str, object]:
        """Adds the parts, and returns the members of the overview. `crops` are by row of the anchors table."""
        tables, standing, settings = self.tables, self.standing, self.job.settings
        firsts = parts.part_starts(standing)
        quotes = tables["anchors"].select(["quote", "suggestion"]).to_pylist()
        differences = {row: differing_words(*one.values()) for row, one in enumerate(quotes) if all(one.values())}
        anchors = encode_object(anchors=tables["anchors"], figures=tables["figures"], crops=crops, marks=differences)
        return {
            "documents": parts.overview_table(standing, tables["traps"], settings.report_max_quarantined),
            **{name: tables[name].filter(pc.field("status") != "applied") for name in ("reviews", "corrections")},
            "converters": tables["converters"],
            "counts": parts.counts(tables),
            "kinds": standing.kinds,
            "words": WORDING,
            "causes": causes(),
            "settings": settings.model_dump(include=SHOWN_SETTINGS),
            # Parts are added in the order in which index.html should find room for them.
            "anchors": site.add_part(anchors),
            "conversions": site.add_part(encode_object(conversions=tables["audit_documents"])),
            "listed": site.add_part(parts.listed_pages(standing)),
            "parts": list(zip(firsts, map(site.add_part, parts.document_parts(standing, tables, firsts)), strict=True)),
        }
