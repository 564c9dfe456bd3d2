"""Reads the cells of a workbook."""

import datetime
import functools
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, repeat
from operator import attrgetter, is_not
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.header import Cells
from feedtint.formats.inputs import Input

_MOST_ROWS = 1_048_576
_WIDE = 200
# Excel escapes control characters, such as the carriage return of a pasted text.
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")
Rows = Iterator[tuple[int, Sequence[Any]]]


def sheets(one: Input) -> list[Iterator[Cells]]:
    """Return the rows of each sheet that is not hidden."""
    import openpyxl

    @functools.cache
    def book(*, results: bool) -> Any:
        data = io.BytesIO(one.data)
        return openpyxl.load_workbook(data, read_only=True, data_only=results, keep_links=False)

    def rows(title: str, *, results: bool) -> Rows:
        sheet = book(results=results)[title]
        # Some programs state a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        yield from enumerate(islice(sheet.iter_rows(), _MOST_ROWS), 1)

    with _quiet():
        titles = [s.title for s in book(results=False).worksheets if s.sheet_state == "visible"]
    return [
        _cells(
            f"{one.label}, sheet {title!r}" if len(titles) > 1 else one.label,
            rows(title, results=False),
            rows(title, results=True),
        )
        for title in titles
    ]


def _cells(label: str, written: Rows, results: Rows) -> Iterator[Cells]:
    def values(number: int, row: Sequence[Any]) -> list[object]:
        row = _trimmed(row) if len(row) > _WIDE else row
        if any(cell.data_type == "f" for cell in row):
            # A script that saves "=D great news" makes it a formula, which has no result.
            computed = next(cells for n, cells in results if n == number)
            row = [
                cell if result.value is None and result.data_type == "n" else result
                for cell, result in zip(row, computed, strict=False)
            ]
        return [_value(cell) for cell in row]

    while True:
        with _quiet():
            batch = [Cells(f"{label}, row {n}", values(n, row)) for n, row in islice(written, 100)]
        if not batch:
            return
        yield from batch


def _trimmed(row: Sequence[Any]) -> Sequence[Any]:
    """One coloured cell in the last column pads a row to 16,384. This runs no Python per cell."""
    return row[: bytes(map(is_not, map(attrgetter("value"), row), repeat(None))).rfind(1) + 1]


def _value(cell: Any) -> object:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    if type(value) is int and len(form := cell.number_format) > 1 and not form.strip("0"):
        return str(value).zfill(len(form))  # An id that is shown as 007.
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().removesuffix("T00:00:00")
    return value if value is None or isinstance(value, int | float) else str(value)


@contextmanager
def _quiet() -> Iterator[None]:
    """openpyxl warns of styles that do not matter here, and has no exception of its own."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except FeedtintError:
        raise
    except Exception as error:
        raise FeedtintError(f"the workbook is damaged ({error})") from error
