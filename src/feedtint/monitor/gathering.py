"""Reads the inputs, and gives the rows that are new, each with its text, kind and date."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from feedtint.errors import FeedtintError
from feedtint.formats.pages import fetched
from feedtint.formats.reader import read_all
from feedtint.formats.rows import Batch, Note, Problem, Row, no_column, text_column, usable
from feedtint.monitor.dating import Dates
from feedtint.monitor.settings import Settings
from feedtint.monitor.texts import kind_of, whole_text
from feedtint.selection.identity import Identity, identities
from feedtint.text.words import LONGEST_TEXT


class Record(NamedTuple):
    row: Row
    tint: dict[str, Any]


@dataclass
class Log:
    note: Callable[[str], None]
    problems: list[str] = field(default_factory=list)

    def problem(self, message: str) -> None:
        self.problems.append(message)
        self.note(message)

    def rows(self, batches: Iterable[Batch]) -> list[Row]:
        return [row for rows in usable(batches, self._tell) for row in rows]

    def _tell(self, problem: Problem) -> None:
        (self.note if isinstance(problem, Note) else self.problem)(problem.message)


def gather(
    inputs: Sequence[str],
    settings: Settings,
    log: Log,
    is_known: Callable[[Identity], bool] | None,
) -> list[tuple[Record, Identity]]:
    """With `is_known`, a row that has no text is left out, so that it can come whole next time."""
    reading, date_column = settings.reading, settings.date_column
    sources = read_all(inputs, replace(reading, fetch_later=True))
    tables = list(filter(None, (log.rows(source.batches) for source in sources)))
    if not tables and log.problems:
        raise FeedtintError("no row was read, so nothing is written")
    if tables and date_column:
        names = {name: None for rows in tables for row in rows for name in row.fields}
        if not text_column(names, date_column):
            raise no_column(tables[0][0].place, names, date_column)
    found = []
    for rows in tables:
        dates = Dates(rows, date_column)
        # Two reviews may share a title and a date, so an item is known by all its words.
        worded = (
            rows if reading.fetch_column else [replace(x, text=_text(x, settings)) for x in rows]
        )
        pairs = zip(rows, identities(worded), strict=True)
        fresh = [
            (row, identity) for row, identity in pairs if not (is_known and is_known(identity))
        ]
        rows = [row for row, _ in fresh]
        if reading.fetch_column:
            rows = log.rows(fetched([rows], reading.timeout))
        for row, (_, identity) in zip(rows, fresh, strict=True):
            if len(text := _text(row, settings)) > LONGEST_TEXT:
                log.problem(f"{row.place}: only its first {LONGEST_TEXT:,} characters are read")
                text = text[:LONGEST_TEXT]
            if text.strip() or not is_known:
                tint = {
                    "text": text,
                    "kind": settings.kind or kind_of(row, text),
                    "date": dates(row),
                    "keys": " ".join(key.hex() for key in identity.sure),
                }
                found.append((Record(row, tint), identity))
        if dates.fault:
            (log.problem if date_column else log.note)(dates.fault)
    return found


def _text(row: Row, settings: Settings) -> str:
    # With no text, the reader found the row unusable, and has said why.
    return whole_text(row) if settings.whole_rows and row.text else row.text
