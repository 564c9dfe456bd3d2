"""The layout of the SQLite store that `collect` writes, and its reader."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input
from feedtint.formats.item import with_posts
from feedtint.formats.rows import (
    BATCH,
    Batch,
    Problem,
    Record,
    Records,
    row_of,
    rows_of,
    text_words,
    with_all,
)

VERSION = 1
MARK = b"ftnt"
APPLICATION_ID = int.from_bytes(MARK)
TABLES = (
    "CREATE TABLE items (number INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL UNIQUE,"
    " version INTEGER NOT NULL, body INTEGER)",
    "CREATE TABLE bodies (body INTEGER PRIMARY KEY, fields TEXT)",
    "CREATE TABLE deleted (number INTEGER PRIMARY KEY, key BLOB NOT NULL UNIQUE)",
    "CREATE TABLE cursors (service TEXT PRIMARY KEY, position TEXT NOT NULL)",
)
_PAGE = """SELECT number, CAST(fields AS BLOB) FROM items JOIN bodies USING (body)
    WHERE number > ? AND number <= ? ORDER BY number LIMIT ?"""
_NOT_A_STORE = "an SQLite file, but not a store that `feedtint collect` made"


def is_store(path: str) -> bool:
    """A file that cannot be opened counts as one, so that reading it names the cause."""
    with suppress(OSError), open(path, "rb") as stream:
        return stream.read(72)[68:] == MARK
    return True


def check(store: sqlite3.Connection) -> None:
    if store.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise FeedtintError(_NOT_A_STORE)
    [version] = store.execute("PRAGMA user_version").fetchone()
    if version != VERSION:
        raise FeedtintError(
            f"the store has format {version}, and this feedtint reads format {VERSION}; upgrade it"
        )
    # A view under a table's name could compute for ever.
    if not set(TABLES) <= {sql for (sql,) in store.execute("SELECT sql FROM sqlite_master")}:
        raise FeedtintError("the store's tables have been changed")


def store_rows(one: Input, wanted: str | None) -> Iterator[Batch]:
    """Posts and feed items may share a store, so `text` and `title` both mean a row's own."""
    if {"text", "title"}.isdisjoint(text_words(wanted)):
        return rows_of(_records(one), wanted)
    return ([row for record in page for row in _by_own_text(record)] for page in _records(one))


def _records(one: Input) -> Records:
    """Give the rows that were there at the start, less those deleted before their turn."""
    try:
        with closing(_opened(one)) as store:
            check(store)
            [last], done = store.execute("SELECT max(number) FROM items").fetchone(), 0
            # Each page is its own read. One long read would keep deleted text from being erased.
            while page := store.execute(_PAGE, (done, last, BATCH)).fetchall():
                done = page[-1][0]
                yield [_record(f"{one.label}, row {number}", data) for number, data in page]
    except sqlite3.Error as error:
        raise FeedtintError(f"not readable as a store ({error})") from error


def _opened(one: Input) -> sqlite3.Connection:
    file = one.file()
    if isinstance(file, Path):
        address = f"{file.absolute().as_uri()}?mode=ro"
        return sqlite3.connect(address, uri=True, timeout=30, check_same_thread=False)
    if one.data[18:20] != b"\1\1":
        raise FeedtintError(
            "a copy of a store that was still open, which may lack its newest rows; "
            "name the store's own file"
        )
    store = sqlite3.connect(":memory:", check_same_thread=False)
    store.deserialize(one.data)
    return store


def _record(place: str, data: bytes | None) -> Record | Problem:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(data or b""), dict):
            return Record(place, fields)
    return Problem(f"{place}: damaged")


def _by_own_text(one: Record | Problem) -> Batch:
    if isinstance(one, Problem):
        return [one]
    if "title" in one.fields:
        return with_posts(row_of(one.place, one.fields, one.fields["title"]))
    return next(with_all([row_of(one.place, one.fields, one.fields.get("text"))], kind="post"))
