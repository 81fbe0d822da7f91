from dataclasses import asdict

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.page.model import Damage, Page, Reading, Surface
from pdfassay.page.reasons import Reason
from pdfassay.runtime.cache import Cache
from pdfassay.runtime.codec import from_table, to_table
from pdfassay.runtime.files import replacing
from pdfassay.runtime.parquet import BATCH_ROWS, read_merged, read_records, record_writer
from pdfassay.runtime.spreadsheet import csv_bytes

SHA = "0" * 64


def reading(text, words, confident):
    boxes = np.arange(4 * words, dtype=np.float32).reshape(-1, 4)
    confidences = np.full(words, 90, np.float32) if confident else None
    return Reading(text, "ocr", spans=boxes[:, :2].astype(np.int32), boxes=boxes, confidences=confidences)


pages = st.builds(
    Page,
    st.text(max_size=4),
    st.integers(1, 9),
    st.builds(reading, st.text(max_size=9), st.integers(0, 3), st.booleans()),
    st.none() | st.just(Surface(595.0, 842.0)),
    st.lists(
        st.builds(Damage, st.just(Reason.DAMAGED_WORD), st.text(max_size=3), st.none() | st.integers(1, 9)), max_size=2
    ),
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(pages, max_size=5), st.integers(0, 3))
def test_records_come_back_as_they_went_in(rows, skipped):
    back = from_table(Page, to_table(Page, rows).slice(skipped))
    np.testing.assert_equal(list(map(asdict, back)), list(map(asdict, rows[skipped:])))


def test_parquet_streams_in_order_with_or_without_words(tmp_path):
    rows = [Page("a", number, reading(f"text {number}", 2, True)) for number in range(BATCH_ROWS + 9)]
    with record_writer(tmp_path / "pages.parquet", Page) as writer:
        writer.add_table(to_table(Page, rows[:2]))
        writer.add(*rows[2:5])
        writer.add_table(to_table(Page, rows[5:-1]))
        writer.add(rows[-1])
    for words in (True, False):
        back = list(read_records(tmp_path / "pages.parquet", Page, words=words))
        assert [page.reading.text for page in back] == [page.reading.text for page in rows]
        assert {len(page.reading.boxes) for page in back} == {2 * words}


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "table").write_text("old")
    with pytest.raises(OSError, match="full"), replacing(tmp_path / "table") as partial:
        partial.write_text("half")
        raise OSError("full")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("table", "old")]


@pytest.mark.parametrize("damage", [lambda stored: b"", lambda stored: stored[:-1], lambda stored: stored + b"!"])
def test_a_damaged_cache_entry_reads_as_missing(tmp_path, damage):
    cache = Cache(tmp_path)
    cache.put(SHA, "entry", b"content")
    assert cache.get(SHA, "entry") == b"content"
    (tmp_path / SHA / "entry").write_bytes(damage((tmp_path / SHA / "entry").read_bytes()))
    assert cache.get(SHA, "entry") is None


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.dictionaries(st.text("aZé𝔸", max_size=2), st.tuples(st.integers(0, 2), st.integers(1, 9)), max_size=9))
def test_shards_are_merged_in_order_a_piece_at_a_time(tmp_path_factory, documents):
    rows = [(name, row) for name in sorted(documents) for row in range(documents[name][1])]
    paths = [tmp_path_factory.mktemp("shard") / "rows.parquet" for _ in range(3)]
    schema = pa.schema({"document": pa.string(), "row": pa.int64()})
    for shard, path in enumerate(paths):
        own = [{"document": name, "row": row} for name, row in rows if documents[name][0] == shard]
        pq.write_table(pa.Table.from_pylist(own, schema), path, row_group_size=2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pdfassay.runtime.parquet.MERGED_ROWS", 6)
        pieces = list(read_merged(paths))
    assert [(row["document"], row["row"]) for piece in pieces for row in piece.to_pylist()] == rows
    assert all(0 < len(piece) < 12 for piece in pieces)


def test_csv_text_is_never_a_formula():
    cells = ["=SUM(A1)", " @x", "+cmd", "-2+3", "\tx", "-3.5", "a=b", None]
    lines = csv_bytes(pa.table({"text": cells, "n": [-1] * len(cells)})).decode().splitlines()[1:]
    quoted = ["'=SUM(A1)", "' @x", "'+cmd", "'-2+3", "'\tx", "-3.5", "a=b"]
    assert lines == [*(f'"{cell}",-1' for cell in quoted), ",-1"]


def test_csv_holds_no_control_code_and_writes_lists_as_json():
    table = pa.table({"text": ["a\x1b[31m\u202e\nb"], "list": [["é\x7f"]]})
    assert csv_bytes(table).decode() == '"text","list"\n"a\ufffd[31m\ufffd\nb","[""é\\u007f""]"\n'
