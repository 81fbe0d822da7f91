"""Rule count_traps: what in each document's text will trip a search for a quote."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from pdfassay.anchors.body import BODY, runs_on
from pdfassay.export.records import Traps
from pdfassay.export.summary import page_ranges
from pdfassay.page.model import Role
from pdfassay.page.reasons import NUMBER_DAMAGE, Reason
from pdfassay.page.served import ServedPage
from pdfassay.runtime.job import Job
from pdfassay.text.normalise import LIGATURES, SOFT_HYPHEN

# Each pattern opens with its hyphen, which lets the search skip from one to the next.
_BROKEN_AT = {hyphen: re.compile(rf"{hyphen}(?<=[^\W\d_].)[^\S\n]*\n\s*[^\W\d_]") for hyphen in "-‐" + SOFT_HYPHEN}


def run(job: Job) -> None:
    served = job.by_document("mark_pages", "pages", ServedPage, words=False)
    counted = {document: count_traps(document, pages) for document, pages in served}
    job.write("traps", Traps, (counted.get(document) or Traps(document) for document in job.documents()))


def count_traps(document: str, pages: Iterable[ServedPage]) -> Traps:
    counts: Counter[str] = Counter()
    ways: Counter[str] = Counter()
    offsets: Counter[int] = Counter()
    where: dict[str, list[int]] = defaultdict(list)
    previous = None
    for page in pages:
        text, reading = page.reading.text, page.reading
        counts["words"] += page.score.words
        counts["heads"] += bool(reading.lines_of(Role.FURNITURE))
        counts["hyphenated"] += sum(
            len(broken.findall(text)) for hyphen, broken in _BROKEN_AT.items() if hyphen in text
        )
        if not text.isascii():
            counts["soft"] += text.count(SOFT_HYPHEN)
            counts["ligatures"] += sum(text.count(ligature) for ligature in LIGATURES if ligature in text)
        if reading.lines_of(*BODY) and not page.figure_page:
            counts["crossing"] += previous is not None and runs_on(previous, reading)
            previous = reading
        how = reading.reader or reading.mode
        ways[reading.source.replace("_", " ") + (f" ({how})" if how else "")] += 1
        if page.printed_page and page.printed_page.isdecimal():
            offsets[page.page - int(page.printed_page)] += 1
        for damage in page.damage:
            where["numeral" if damage.kind in NUMBER_DAMAGE else damage.kind].append(page.page)
        states = {"quarantined": page.score.quarantined, "empty": not text, "figure": page.figure_page}
        for state in filter(states.get, states):
            where[state].append(page.page)
    offset, numbered = max(offsets.items(), key=lambda item: item[1], default=(0, 0))
    return Traps(
        document,
        pages=ways.total(),
        words=counts["words"],
        extraction=", ".join(f"{way}: {count}" for way, count in ways.most_common()),
        hyphenated_words=counts["hyphenated"],
        soft_hyphens=counts["soft"],
        ligatures=counts["ligatures"],
        crossing_sentences=counts["crossing"],
        running_head_pages=counts["heads"],
        printed_page_offset=offset if 2 * numbered > offsets.total() else None,
        damaged_numerals=len(where["numeral"]),
        damaged_numeral_pages=page_ranges(where["numeral"]),
        merged_column_pages=page_ranges(where[Reason.MERGED_COLUMNS]),
        broken_table_pages=page_ranges(where[Reason.BROKEN_TABLE]),
        broken_chunk_pages=page_ranges(where[Reason.BROKEN_CHUNK]),
        quarantined_pages=page_ranges(where["quarantined"]),
        empty_pages=page_ranges(where["empty"]),
        figure_pages=page_ranges(where["figure"]),
    )
