"""The published tables. To add one, list it here, and its stage among the inputs of the rule publish."""

from typing import NamedTuple


class Published(NamedTuple):
    stage: str
    table: str  # the stage's own table, whose shards are gathered
    title: str
    keeps_order: bool = False  # if not, it is sorted by converter, document and page
    is_large: bool = False  # it may not fit in memory, and its shards are in that order already


PUBLISHED = {
    "documents": Published("mark_pages", "documents", "Quality of each report"),
    "pages": Published("mark_pages", "page_rows", "Scores of each page"),
    "damage": Published("mark_pages", "damage", "Located damage"),
    "cells": Published("mark_pages", "cells", "The cells of the documents' tables", is_large=True),
    "reviews": Published("mark_pages", "reviews", "What became of each review"),
    "corrections": Published("mark_pages", "corrections", "What became of each correction"),
    "blocks": Published("write_markdown", "blocks", "Headings, paragraphs and other blocks", is_large=True),
    "chunks": Published("write_markdown", "chunks", "Chunks for retrieval", is_large=True),
    "line_lengths": Published("line_lengths", "line_lengths", "Histograms of line lengths"),
    "traps": Published("count_traps", "traps", "What would trip a quote"),
    "anchors": Published("verify_anchors", "anchors", "Verdict on each anchor", keeps_order=True),
    "figures": Published("verify_anchors", "figures", "Numbers in the anchors", keeps_order=True),
    "audit_pages": Published("audit_markdown", "audit_pages", "Audit of each converted page"),
    "audit_findings": Published("audit_markdown", "audit_findings", "Findings of the audit"),
    "audit_documents": Published("rank_converters", "audit_documents", "Audit of each converted report"),
    "converters": Published("rank_converters", "converters", "Ranking of converters", keeps_order=True),
}
