import json

import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfassay.runtime.json_column import as_json

TYPE = pa.struct([("text", pa.string()), ("ok", pa.bool_()), ("boxes", pa.list_(pa.struct([("x", pa.float64())])))])
TEXTS = st.text(st.sampled_from('a"\\\n\t\x00\x1b\x7f\x85\x9b\u202e\u2028é矿'))
BOXES = st.lists(st.fixed_dictionaries({"x": st.floats(allow_nan=False, allow_infinity=False)}), max_size=3)
ROWS = st.fixed_dictionaries({"text": st.none() | TEXTS, "ok": st.booleans(), "boxes": st.none() | BOXES})


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.none() | ROWS, min_size=1, max_size=4))
def test_each_value_is_one_line_that_loads_as_it_was(rows):
    lines = as_json(pa.array(rows, TYPE)[1:]).to_pylist()
    assert repr([json.loads(line) for line in lines]) == repr(pa.array(rows[1:], TYPE).to_pylist())
    assert all(line.isprintable() for line in lines)
