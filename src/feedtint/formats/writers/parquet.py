"""Parquet, with the narrowest type for each column that changes none of its values."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

import pyarrow
import pyarrow.parquet

from feedtint.formats.writer import Style, Tinted, as_text, storable
from feedtint.formats.writers.table import table_of

GROUP_ROWS = 50_000
_TYPES = [
    (set(), pyarrow.string()),
    ({"bool"}, pyarrow.bool_()),
    ({"int", "long"}, pyarrow.int64()),
    ({"int", "float"}, pyarrow.float64()),
    ({"texts", "empty"}, pyarrow.list_(pyarrow.string())),
    ({"ints", "empty"}, pyarrow.list_(pyarrow.int64())),
    ({"ints", "floats", "empty"}, pyarrow.list_(pyarrow.float64())),
]


def write_parquet(batches: Iterable[Tinted], stream: BinaryIO, _: Style) -> None:
    with table_of(batches) as table:
        kinds: list[set[str]] = [set() for _ in table.columns]
        for rows in table.batches():
            for found, values in zip(kinds, zip(*rows, strict=True), strict=False):
                found.update(value_kind(value) for value in values if value is not None)
        schema = pyarrow.schema(
            zip(map(storable, table.columns), map(column_type, kinds), strict=True)
        )
        with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
            group: list[Any] = []
            for rows in filter(None, table.batches()):
                arrays = list(map(column_array, zip(*rows, strict=True), schema.types))
                group.append(pyarrow.record_batch(arrays, schema=schema))
                if sum(map(len, group)) >= GROUP_ROWS:
                    writer.write_table(pyarrow.Table.from_batches(group))
                    group = []
            if group:
                writer.write_table(pyarrow.Table.from_batches(group))


def value_kind(value: object) -> str:
    if type(value) is int:
        # A float holds an int exactly only up to 2**53.
        return "int" if abs(value) <= 2**53 else "long" if abs(value) < 2**63 else "huge"
    if not isinstance(value, list):
        return type(value).__name__
    inner = set(map(value_kind, value))
    if inner == {"str"} and all(text == storable(text) for text in value):
        return "texts"
    if inner <= {"int", "float"}:
        return "floats" if "float" in inner else "ints" if inner else "empty"
    return "list"


def column_type(kinds: set[str]) -> Any:
    return next((type_ for allowed, type_ in _TYPES if kinds <= allowed), pyarrow.string())


def column_array(values: Sequence[Any], type_: Any) -> Any:
    if type_ == pyarrow.string():
        values = [None if value is None else storable(as_text(value)) for value in values]
    return pyarrow.array(values, type_)
