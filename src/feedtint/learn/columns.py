"""A row's cells as labels, groups and metadata."""

import json
import math
from collections.abc import Iterable, Sequence

from feedtint.formats.rows import Row, cell, no_column, text_column


def as_label(value: object) -> str:
    """A cell as text, the same from JSON, a workbook or CSV. A blank is ""."""
    if isinstance(value, float):
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    return "" if value is None else json.dumps(value) if type(value) is bool else str(value).strip()


def columns_of(rows: Sequence[Row], names: Iterable[str]) -> dict[str, list[str]]:
    return {name: [as_label(cell(row.fields, name)) for row in rows] for name in names}


def need_columns(rows: Sequence[Row], names: Iterable[str]) -> None:
    for name in names:
        if not any(text_column(row.fields, name) for row in rows):
            raise no_column(rows[0].place, rows[0].fields, name)
