"""Writes the store: each batch of changes and its cursor in one transaction.

SQLite zeroes what is deleted, but not the copies left behind when it moves rows between pages. So
the rows of `bodies` never move: they are only added at the end, or blanked where they are.
"""

import json
import math
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from feedtint.collect.events import Change, Deletion, Departure, Event, Saving, Withdrawal
from feedtint.errors import FeedtintError
from feedtint.formats.kinds import STORE_ENDINGS
from feedtint.formats.store import APPLICATION_ID, TABLES, VERSION, check
from feedtint.formats.writer import as_text, storable

REMEMBERED_DELETIONS = 1_000_000
ERASE_SECONDS = 2.0
LOCK_SECONDS = 60
_SETTINGS = """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;
    PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 16000; PRAGMA temp_store = MEMORY"""


class Store:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in STORE_ENDINGS:
            raise FeedtintError(
                f"{path}: a store's name ends in {' or '.join(STORE_ENDINGS)}; "
                "`feedtint enrich` writes its rows in other formats"
            )
        if not path.parent.is_dir():
            raise FeedtintError(f"{path}: there is no folder {path.parent}")
        self._path, self._is_new = path, not path.exists()
        # A run that was killed may have left deleted text in the log.
        self._blanked, self._erased_at = True, -math.inf
        with self._named():
            self._store = sqlite3.connect(
                path.absolute(), LOCK_SECONDS, isolation_level=None, check_same_thread=False
            )
            self._run = self._store.execute
            try:
                self._prepare()
            except BaseException:
                self._store.close()
                raise

    def position(self, service: str) -> Any:
        with self._named():
            found = self._run("SELECT position FROM cursors WHERE service = ?", [service])
            return next((json.loads(position) for (position,) in found.fetchall()), None)

    def apply(self, events: Sequence[Event], room: float = math.inf) -> Counter[str]:
        """Count the rows saved, edited and removed. Storing an event again changes nothing.

        Past `room` new rows, edits and deletions are still made, but the cursor stays.
        """
        counts: Counter[str] = Counter()
        positions = {}
        with self._named(), self._transaction():
            for change, cursor in events:
                has_room = counts["saved"] < room
                if change:
                    self._change(change, counts, has_room)
                if cursor and has_room:
                    positions[cursor.service] = cursor.position
            for service, position in positions.items():
                self._run("REPLACE INTO cursors VALUES (?, ?)", (service, json.dumps(position)))
            self._run(
                "DELETE FROM deleted WHERE number <= (SELECT max(number) FROM deleted) - ?",
                [REMEMBERED_DELETIONS],
            )
        return counts

    def erase(self) -> None:
        """Now and then, empty the write-ahead log, which still holds what was blanked."""
        if self._blanked and time.monotonic() - self._erased_at >= ERASE_SECONDS:
            with self._named():
                # Another program's long read puts this off; it does not hold up the writing.
                self._run("PRAGMA busy_timeout = 100")
                self._blanked = bool(self._run("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
                self._run(f"PRAGMA busy_timeout = {LOCK_SECONDS * 1000}")
            self._erased_at = time.monotonic()

    def close(self, *, keep_empty: bool = True) -> None:
        """Leave one plain file, unless another program has it open."""
        unused = False
        with suppress(sqlite3.Error):
            self._run("PRAGMA busy_timeout = 1000")
            self._run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            alone = self._run("PRAGMA journal_mode = DELETE").fetchall() == [("delete",)]
            unused = alone and self._is_new and not self._run("SELECT 1 FROM items").fetchone()
        self._store.close()
        if unused and not keep_empty:
            self._path.unlink(missing_ok=True)

    def _prepare(self) -> None:
        with self._transaction():
            if not self._run("SELECT 1 FROM sqlite_master").fetchone():
                for table in TABLES:
                    self._run(table)
                self._run(f"PRAGMA application_id = {APPLICATION_ID}")
                self._run(f"PRAGMA user_version = {VERSION}")
            check(self._store)
        self._store.executescript(_SETTINGS)

    def _change(self, change: Change, counts: Counter[str], has_room: bool) -> None:
        if isinstance(change, Departure):
            query = "SELECT key FROM items WHERE key BETWEEN ? AND ?"
            for (key,) in self._run(query, (change.owner, change.owner + b"\xff" * 8)).fetchall():
                self._change(Deletion(key), counts, has_room)
            return
        key = change.key
        found = self._run("SELECT version, body FROM items WHERE key = ?", [key]).fetchone()
        version, body = found or (-1, None)
        if isinstance(change, Deletion):
            # Even one for a post that is not here is noted: the post may be yet to arrive.
            self._run("INSERT OR IGNORE INTO deleted (key) VALUES (?)", [key])
            self._run("DELETE FROM items WHERE key = ?", [key])
            counts["removed"] += self._blank(body)
        elif change.version <= version:
            return
        elif isinstance(change, Withdrawal):
            query = "UPDATE items SET version = ?, body = NULL WHERE key = ?"
            self._run(query, (change.version, key))
            counts["removed"] += self._blank(body)
        elif body:
            counts["edited"] += self._edit(change, body)
        elif has_room and not self._run("SELECT 1 FROM deleted WHERE key = ?", [key]).fetchone():
            self._put(change, _json(change))
            counts["saved"] += 1

    def _edit(self, change: Saving, body: int) -> bool:
        fields = _json(change)
        query = "SELECT 1 FROM bodies WHERE body = ? AND fields = ?"
        if self._run(query, (body, fields)).fetchone():
            return False
        self._put(change, fields)
        return self._blank(body)

    def _put(self, change: Saving, fields: str) -> None:
        body = self._run("INSERT INTO bodies (fields) VALUES (?)", [fields]).lastrowid
        self._run(
            "INSERT INTO items (key, version, body) VALUES (?, ?, ?) ON CONFLICT (key)"
            " DO UPDATE SET version = excluded.version, body = excluded.body",
            (change.key, change.version, body),
        )

    def _blank(self, body: int | None) -> bool:
        if body:
            self._run("UPDATE bodies SET fields = NULL WHERE body = ?", [body])
            self._blanked = True
        return bool(body)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        with self._store:
            yield

    @contextmanager
    def _named(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, FeedtintError) as error:
            raise FeedtintError(f"{self._path}: {error}") from error


def _json(change: Saving) -> str:
    return storable(as_text(change.fields))
