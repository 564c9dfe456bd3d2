"""Reads the cells of a workbook."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.header import Cells
from feedtint.formats.inputs import Input

_MOST_ROWS = 1_048_576
# Excel escapes control characters, such as the carriage return of a pasted text.
_ESCAPED = re.compile(r"_x(00[01][0-9A-Fa-f])_")


def sheets(one: Input) -> list[Iterator[Cells]]:
    """Return the rows of each sheet that is not hidden."""
    import openpyxl

    with _quiet():
        book = openpyxl.load_workbook(
            io.BytesIO(one.data), read_only=True, data_only=True, keep_links=False
        )
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [
        _rows(f"{one.label}, sheet {sheet.title!r}" if len(visible) > 1 else one.label, sheet)
        for sheet in visible
    ]


def _rows(label: str, sheet: Any) -> Iterator[Cells]:
    # Some programs state a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    rows = enumerate(islice(sheet.iter_rows(), _MOST_ROWS), 1)
    while True:
        with _quiet():
            batch = [
                Cells(f"{label}, row {number}", [_value(cell) for cell in row])
                for number, row in islice(rows, 100)
            ]
        if not batch:
            return
        yield from batch


def _value(cell: Any) -> object:
    value = cell.value
    if isinstance(value, str):
        return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    if type(value) is int and len(form := cell.number_format) > 1 and not form.strip("0"):
        return str(value).zfill(len(form))  # An id that is shown as 007.
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value) if isinstance(value, datetime.timedelta) else value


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
