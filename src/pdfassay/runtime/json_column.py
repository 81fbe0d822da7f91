"""Arrow values as JSON, a column at a time, which is several times quicker than going through Python objects."""

import json

import pyarrow as pa
import pyarrow.compute as pc

# Control codes, the characters at which some loaders end a line, and the two overrides of direction.
_RARE = [*map(chr, [*range(0x20), *range(0x7F, 0xA0)]), "\u2028", "\u2029", "\u202d", "\u202e"]
_HAS_RARE = f"[{''.join(_RARE)}]"


def as_json(column: pa.Array) -> pa.Array:
    """The JSON text of each value, spaced as by `json.dumps`. It takes structs, lists, strings and finite scalars."""
    if pa.types.is_struct(column.type):
        members = [
            part
            for number, (field, values) in enumerate(zip(column.type, column.flatten(), strict=True))
            for part in (f"{', ' if number else '{'}{json.dumps(field.name)}: ", as_json(values))
        ]
        text = _joined(*members, "}")
    elif pa.types.is_list(column.type):
        offsets = pc.subtract(column.offsets, column.offsets[0])
        text = _joined("[", pc.binary_join(pa.ListArray.from_arrays(offsets, as_json(column.flatten())), ", "), "]")
    elif pa.types.is_string(column.type):
        text = _joined('"', _escaped(column), '"')
    else:
        text = column.cast(pa.string())
        if pa.types.is_floating(column.type):
            # A whole number keeps its point, so that a loader finds one type in the field.
            text = _joined(text, pc.if_else(pc.ascii_is_decimal(pc.ascii_ltrim(text, "-")), ".0", ""))
    return pc.if_else(column.is_null(), "null", text) if column.null_count else text


def _joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


def _escaped(texts: pa.Array) -> pa.Array:
    for character in '\\"\n':
        texts = pc.replace_substring(texts, character, json.dumps(character)[1:-1])
    for character in _RARE if pc.any(pc.match_substring_regex(texts, _HAS_RARE)).as_py() else ():
        texts = pc.replace_substring(texts, character, json.dumps(character)[1:-1])
    return texts
