"""Rows and their tints as cells under one header."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from tempfile import TemporaryFile
from typing import IO, Any

from feedtint.errors import FeedtintError
from feedtint.formats.header import MOST_COLUMNS
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted, as_text, whole_tint

Cells = dict[str, Any]
# These keep their two columns even where they are null, so that a header does not vary by run.
_SECOND_COLUMNS = {"headline": "kind"} | dict.fromkeys(
    "topic gravity reader_emotion writer_emotion sentiment mobile_tech target prediction".split(),
    "score",
)
_SEPARATORS = {"emoji": " ", "candidates": ", ", "brands": "; "}


@dataclass(frozen=True)
class Table:
    columns: list[str]
    _spool: IO[str]

    def batches(self) -> Iterator[list[list[Any]]]:
        """Give the rows from the start, with None where one lacks a column."""
        self._spool.seek(0)
        for line in self._spool:
            yield [list(map(cells.get, self.columns)) for cells in json.loads(line)]


@contextmanager
def table_of(batches: Iterable[Tinted], fit: Callable[[Cells], Cells] = dict) -> Iterator[Table]:
    """The last row may bring a new column, so the rows wait on disk until all are known."""
    own: Cells = {}
    added: Cells = {}
    with TemporaryFile("w+", encoding="ascii") as spool:
        for batch in batches:
            rows = []
            for row, tint in batch:
                fields, cells = fit(_own_cells(row)), fit(tint_cells(whole_tint(row, tint)))
                own |= fields
                added |= cells
                rows.append(fields | cells)
            # Rows that each bring a new name would make a table that grows with their square.
            if len(own | added) > MOST_COLUMNS:
                raise FeedtintError(
                    f"the rows have more than {MOST_COLUMNS:,} columns; write .jsonl"
                )
            spool.write(json.dumps(rows, default=str) + "\n")
        yield Table(list(own | added), spool)


def tint_cells(tint: dict[str, Any]) -> Cells:
    cells: Cells = {}
    for key, value in tint.items():
        name = f"tint_{key}"
        if key in _SECOND_COLUMNS and value is None:
            cells[name] = cells[f"{name}_{_SECOND_COLUMNS[key]}"] = None
        elif isinstance(value, dict):
            for part, inner in value.items():
                cells[name if part in ("label", "text") else f"{name}_{part}"] = inner
        elif isinstance(value, list) and key in _SEPARATORS:
            cells[name] = _SEPARATORS[key].join(map(phrase, value))
            if key == "brands":
                cells[f"{name}_json"] = as_text(value)
        else:
            cells[name] = as_text(value) if isinstance(value, list) else value
    return cells


def phrase(value: object) -> str:
    """Put an emoji, a candidate or a brand in a few words."""
    match value:
        case {"name": name, "sentiment": {"label": label}}:
            return f"{name}: {label}"
        case {"name": name}:
            return str(name)
        case {"label": label, "score": score}:
            return f"{label} {score}"
    return as_text(value)


def _own_cells(row: Row) -> Cells:
    fields = row.fields
    if row.json and any(isinstance(value, float | list | dict) for value in fields.values()):
        fields = fields | json.loads(row.json, parse_float=_exact)
    if isinstance(fields.get("tint"), dict):
        return {name: value for name, value in fields.items() if name != "tint"}
    return fields


def _exact(digits: str) -> float | str:
    """Keep as text a number with more digits than a float holds."""
    number = float(digits)
    try:
        return number if Decimal(repr(number)) == Decimal(digits) else digits
    except ArithmeticError:
        return digits
