"""Reads Parquet, with the `parquet` extra."""

import base64
import datetime
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from feedtint.errors import FeedtintError, needs_extra
from feedtint.formats.header import unique_names
from feedtint.formats.inputs import Input
from feedtint.formats.rows import BATCH, Record, Records


def unpacked_sizes(one: Input) -> Iterator[int]:
    """A repeated value takes no room in the file, so what it states is only the least size."""
    with parquet_file(one) as file:
        about = file.metadata
        stated = sum(about.row_group(n).total_byte_size for n in range(about.num_row_groups))
        stated += about.num_rows * about.num_columns
    yield stated
    for size in _batch_sizes(one):
        yield max(0, size - stated)
        stated = max(0, stated - size)


def _batch_sizes(one: Input) -> Iterator[int]:
    """Damage is left for the reading to find, which keeps the rows before it."""
    with suppress(FeedtintError), parquet_file(one) as file:
        for batch in file.iter_batches(BATCH // 10, use_threads=False):
            yield sum(
                (cells.dictionary_decode() if hasattr(cells, "dictionary") else cells).nbytes
                for cells in batch.columns
            )


def parquet_records(one: Input) -> Records:
    with parquet_file(one) as file:
        names, count = unique_names(file.schema_arrow.names), 0
        for batch in file.iter_batches(BATCH, use_threads=False):
            rows = zip(*map(column_values, batch.columns), strict=True)
            yield [
                Record(f"{one.label}, row {number}", dict(zip(names, row, strict=True)))
                for number, row in enumerate(rows, count + 1)
            ]
            count += batch.num_rows


@contextmanager
def parquet_file(one: Input, **options: Any) -> Iterator[Any]:
    with needs_extra("parquet", "Parquet"):
        import pyarrow.parquet
    try:
        with pyarrow.parquet.ParquetFile(one.file(), **options) as file:
            yield file
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise FeedtintError(f"not readable as Parquet ({error})") from error


def column_values(column: Any) -> list[Any]:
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
