"""From rows to their tints, alike in one process and in each worker."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row, cell, text_column
from feedtint.tint import Tint
from feedtint.tinter import LONGEST_TARGET, Tinter


def tints_of(
    tinter: Tinter, column: str | None, problem: Callable[[str], None], rows: list[Row]
) -> Iterator[Tint]:
    """`column` holds each row's target."""
    for kind, group in groupby(rows, lambda row: None if tinter.options.kind else row.kind):
        alike = list(group)
        targets = [_target(row, column, problem) for row in alike] if column else None
        yield from tinter.pipe([row.text for row in alike], kind=kind, targets=targets)


def having(column: str | None, batches: Iterable[list[Row]]) -> Iterator[list[Row]]:
    """The first rows must have the column. A later one that lacks it has no target."""
    batches = iter(batches)
    for rows in batches:
        if column and not any(text_column(row.fields, column) for row in rows):
            names = ", ".join(map(repr, rows[0].fields))
            raise FeedtintError(f"{rows[0].place}: no --target-column {column!r} among {names}")
        yield rows
        yield from batches


def _target(row: Row, column: str, problem: Callable[[str], None]) -> str | None:
    value = cell(row.fields, column)
    if isinstance(value, list | dict) or len(str(value)) > LONGEST_TARGET:
        problem(f"{row.place}: a target is a text of at most {LONGEST_TARGET:,} characters")
        return None
    return None if value is None else str(value).strip() or None
