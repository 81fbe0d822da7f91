"""Tables as compact JSON, column by column. Numbers never become Python objects, which keeps large corpora quick."""

import json

import pyarrow as pa
import pyarrow.compute as pc

from pdfassay.text.terminal import plain_json

DECIMALS = 4


class Json(str):
    """Text that is JSON already."""

    __slots__ = ()


def encode_object(**members: object) -> Json:
    """A member is a table, Json, or anything that the json module takes."""
    return Json("{" + ",".join(f'"{name}":{_encode(value)}' for name, value in members.items()) + "}")


def _encode(value: object) -> str:
    if isinstance(value, pa.Table):
        columns = {name: _column(value[name].combine_chunks()) for name in value.column_names}
        return encode_object(length=len(value), columns=encode_object(**columns))
    if isinstance(value, Json):
        return value
    return plain_json(json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False))


def _column(values: pa.Array) -> object:
    """A list; null if every value is missing; or, for text that repeats, its distinct values and indexes into them."""
    if values.null_count == len(values):
        return None
    if not pa.types.is_string(values.type):
        return _numbers(values)
    coded = values.dictionary_encode()
    if 2 * len(coded.dictionary) > len(values):
        return values.to_pylist()
    return encode_object(values=coded.dictionary.to_pylist(), indexes=_numbers(coded.indices))


def _numbers(values: pa.Array) -> Json:
    if pa.types.is_floating(values.type):
        # Rounding to a whole number would turn "nearly all" into "all", or lift a score to its limit.
        rounded = pc.round(values, DECIMALS)
        values = pc.if_else(
            pc.is_finite(values), pc.if_else(pc.equal(rounded, pc.floor(rounded)), values, rounded), None
        )
    texts = values.cast(pa.string()).fill_null("null")
    return Json(f"[{pc.binary_join(pa.ListArray.from_arrays([0, len(texts)], texts), ',')[0].as_py()}]")
