"""Records to Arrow and back, column by column, as their annotations describe them."""

import dataclasses
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from itertools import accumulate, chain, pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np
import pyarrow as pa

R = TypeVar("R")

SCALARS = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), bytes: pa.binary()}


class Codec(NamedTuple):
    type: pa.DataType
    encode: Callable[[Sequence[Any]], pa.Array]
    decode: Callable[[pa.Array], list[Any]]


def schema_of(record: type) -> pa.Schema:
    return pa.schema(list(_codec(record).type))


def to_table(record: type, rows: Sequence[object]) -> pa.Table:
    return pa.Table.from_batches([pa.RecordBatch.from_struct_array(_codec(record).encode(rows))])


def from_table(record: type[R], table: pa.Table) -> list[R]:
    """A column that the table lacks takes the field's default."""
    decode = _codec(cast(type, record)).decode
    return [row for batch in table.to_batches() for row in decode(batch.to_struct_array())]


@cache
def _codec(annotation: Any) -> Codec:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return _codec(present)
    if origin is Annotated:
        return _array_codec(*arguments[1:])
    if origin is list:
        return _list_codec(_codec(arguments[0]))
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return _record_codec(annotation)
    if isinstance(annotation, type) and issubclass(annotation, StrEnum):
        text = _codec(str)
        return text._replace(decode=lambda column: [code and annotation(code) for code in text.decode(column)])
    scalar = SCALARS[type(arguments[0]) if origin is Literal else annotation]
    return Codec(scalar, lambda values: pa.array(values, scalar), lambda column: column.to_pylist())


def _record_codec(record: type) -> Codec:
    hints = get_type_hints(record, include_extras=True)
    codecs = {field.name: _codec(hints[field.name]) for field in dataclasses.fields(record)}
    struct = pa.struct([(name, codec.type) for name, codec in codecs.items()])

    def encode(rows: Sequence[Any]) -> pa.Array:
        columns = [codec.encode([getattr(row, name, None) for row in rows]) for name, codec in codecs.items()]
        return pa.StructArray.from_arrays(columns, fields=list(struct), mask=_missing(rows))

    def decode(column: pa.Array) -> list[Any]:
        names = [field.name for field in column.type]
        rows = zip(*(codecs[name].decode(column.field(name)) for name in names), strict=True)
        return _with_nulls(column, [record(**dict(zip(names, row, strict=True))) for row in rows])

    return Codec(struct, encode, decode)


def _list_codec(item: Codec) -> Codec:
    def encode(rows: Sequence[Any]) -> pa.Array:
        offsets = pa.array(accumulate((len(row or ()) for row in rows), initial=0), pa.int32())
        items = item.encode(list(chain.from_iterable(row or () for row in rows)))
        return pa.ListArray.from_arrays(offsets, items, mask=_missing(rows))

    def decode(column: pa.Array) -> list[Any]:
        items = item.decode(column.flatten())
        return _with_nulls(column, [items[start:end] for start, end in _bounds(column)])

    return Codec(pa.list_(item.type), encode, decode)


def _array_codec(dtype: type, width: int) -> Codec:
    shape = (-1, width) if width > 1 else (-1,)
    # Parquet reads and writes elements that cannot be null about twice as fast.
    arrow_type = pa.list_(pa.field("element", pa.from_numpy_dtype(dtype), nullable=False))

    def encode(rows: Sequence[Any]) -> pa.Array:
        offsets = pa.array(accumulate((0 if row is None else row.size for row in rows), initial=0), pa.int32())
        parts = [row.ravel() for row in rows if row is not None]
        values = np.concatenate([np.empty(0, dtype), *parts], dtype=dtype, casting="unsafe")
        return pa.ListArray.from_arrays(offsets, pa.array(values), arrow_type, mask=_missing(rows))

    def decode(column: pa.Array) -> list[Any]:
        values = column.flatten().to_numpy()
        return _with_nulls(column, [values[start:end].reshape(shape) for start, end in _bounds(column)])

    return Codec(arrow_type, encode, decode)


def _bounds(column: pa.ListArray) -> "pairwise[tuple[int, int]]":
    offsets = column.offsets.to_numpy()
    return pairwise((offsets - offsets[0]).tolist())


def _missing(rows: Sequence[Any]) -> pa.Array | None:
    missing = [row is None for row in rows]
    return pa.array(missing, pa.bool_()) if any(missing) else None


def _with_nulls(column: pa.Array, values: list[Any]) -> list[Any]:
    if not column.null_count:
        return values
    return [value if valid else None for value, valid in zip(values, column.is_valid().to_pylist(), strict=True)]
