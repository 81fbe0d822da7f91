import pyarrow as pa

import pdfassay
from pdfassay.export.summary import MOST_NAMED, summarise
from pdfassay.export.tables import PUBLISHED


def test_every_failed_reading_is_named_and_the_rest_is_short(sample):
    frames = {name: pdfassay.read_table(sample.results, name) for name in PUBLISHED}
    pages, anchors = frames["pages"].iloc[[0] * 30], frames["anchors"].iloc[[0] * 300]
    frames["pages"] = pages.assign(document=[f"d{n}" for n in range(30)], page=2, reasons="blank;ocr_crashed")
    frames["damage"] = frames["damage"].iloc[:1].assign(document="e", page=7, kind="page_not_drawn")
    frames["anchors"] = anchors.assign(id=list(map(str, range(300))), status="not_found")

    summary = summarise({name: pa.Table.from_pandas(frame) for name, frame in frames.items()})

    named = {note.partition(".")[0] for note in summary.notes}
    assert {"e page 7: page_not_drawn", *(f"d{n} page 2: ocr_crashed" for n in range(30))} <= named
    assert f"Anchors not_found: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9 and {300 - MOST_NAMED} more" in summary.failures


def test_the_summary_counts_what_could_not_be_checked(sample):
    frames = {name: pdfassay.read_table(sample.results, name) for name in PUBLISHED}
    frames["pages"] = frames["pages"].iloc[:3].assign(unchecked=["no_word_list; supplied_text", "supplied_text", None])
    frames["anchors"] = frames["anchors"].assign(unchecked="guessed_cell")

    notes = summarise({name: pa.Table.from_pandas(frame) for name, frame in frames.items()}).notes

    assert "Pages with something `unchecked`: 2 (2 supplied_text, 1 no_word_list)." in notes
    assert "Verified anchors with something `unchecked`: 3 (3 guessed_cell)." in notes
