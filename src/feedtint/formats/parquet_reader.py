"""Reads Parquet, with the `parquet` extra."""

import base64
import datetime
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from feedtint.errors import FeedtintError, needs_extra
from feedtint.formats.header import unique_names
from feedtint.formats.inputs import Input
from feedtint.formats.rows import BATCH, Record, Records


def unpacked_size(one: Input) -> int:
    """A repeated value takes no room in the file, so each cell counts as well."""
    with _opened(one) as file:
        about = file.metadata
        size = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
        return int(size + about.num_rows * about.num_columns)


def parquet_records(one: Input) -> Records:
    with _opened(one) as file:
        names, count = unique_names(file.schema_arrow.names), 0
        for batch in file.iter_batches(BATCH, use_threads=False):
            rows = zip(*map(_values, batch.columns), strict=True)
            yield [
                Record(f"{one.label}, row {number}", dict(zip(names, row, strict=True)))
                for number, row in enumerate(rows, count + 1)
            ]
            count += batch.num_rows


@contextmanager
def _opened(one: Input) -> Iterator[Any]:
    with needs_extra("parquet", "Parquet"):
        import pyarrow.parquet
    try:
        with pyarrow.parquet.ParquetFile(one.file()) as file:
            yield file
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise FeedtintError(f"not readable as Parquet ({error})") from error


def _values(column: Any) -> list[Any]:
    import pyarrow

    if pyarrow.types.is_timestamp(column.type) and column.type.unit == "ns":
        # Python's times stop at microseconds.
        column = column.cast(pyarrow.timestamp("us", column.type.tz), safe=False)
    return [value if type(value) is str else _plain(value) for value in column.to_pylist()]


def _plain(value: object) -> object:
    """Give every value a form that JSON has."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeDecodeError:
            return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else str(value)
