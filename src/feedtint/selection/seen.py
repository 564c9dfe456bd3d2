"""The items that earlier runs delivered, in an SQLite file."""

import os
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from feedtint.errors import FeedtintError
from feedtint.selection.identity import Identity

FORMAT = 1
APPLICATION = int.from_bytes(b"tint")
LONGEST_WAIT = 120.0


class Seen:
    """A context manager. While it is open, another run on the same file waits its turn.

    `claim` an item to pass it on, and call `delivered` once it has arrived. What is only claimed
    comes again next time.
    """

    def __init__(
        self, path: str | os.PathLike[str], note: Callable[[str], None] = lambda _: None
    ) -> None:
        self._path, self._note = Path(path), note
        self._waiting: deque[Identity] = deque()
        self._claimed: set[bytes] = set()

    def __enter__(self) -> Self:
        with self._errors():
            self._store = sqlite3.connect(self._path.absolute(), timeout=0)
            try:
                self._lock()
                self._prepare()
            except BaseException:
                self._store.close()
                raise
        return self

    def __exit__(self, *_: object) -> None:
        self._store.close()

    def __contains__(self, key: object) -> bool:
        if key in self._claimed:
            return True
        with self._errors():
            return bool(self._store.execute("SELECT 1 FROM seen WHERE key = ?", [key]).fetchone())

    def claim(self, identity: Identity) -> bool:
        """Return False for an item that was delivered before, or is claimed already."""
        if identity.among(self):
            return False
        self._waiting.append(identity)
        self._claimed.update(identity.keys)
        return True

    def delivered(self, count: int) -> None:
        """Record this many of the claimed items, the earliest first."""
        keys = [key for _ in range(count) for key in self._waiting.popleft().keys]
        with self._errors(), self._store:
            self._store.executemany("INSERT OR IGNORE INTO seen VALUES (?)", zip(keys))
        self._claimed.difference_update(keys)

    def _lock(self) -> None:
        """The system lets go of the lock when the process ends, however it ends."""
        start, told = time.monotonic(), False
        while True:
            try:
                self._store.execute("BEGIN EXCLUSIVE")
                # Set only now, or two runs that start together could each keep half a lock.
                self._store.execute("PRAGMA locking_mode = EXCLUSIVE")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            waited = time.monotonic() - start
            if waited > LONGEST_WAIT:
                raise FeedtintError(f"{self._path}: another run still has it after {waited:.0f} s")
            if waited > 2 and not told:
                self._note(f"waiting for another run that has {self._path}")
                told = True
            time.sleep(0.05)

    def _prepare(self) -> None:
        run = self._store.execute
        if self._path.stat().st_size <= len("\n"):
            run(f"PRAGMA application_id = {APPLICATION}")
            run(f"PRAGMA user_version = {FORMAT}")
            run("CREATE TABLE seen (key BLOB PRIMARY KEY) WITHOUT ROWID")
        if run("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise self._foreign()
        if (found := run("PRAGMA user_version").fetchone()[0]) != FORMAT:
            raise FeedtintError(
                f"{self._path} has format {found} and this release reads format {FORMAT}; "
                "upgrade feedtint"
            )
        # A store that cannot be written must fail now, before anything is delivered.
        run(f"PRAGMA user_version = {FORMAT}")
        self._store.commit()

    def _foreign(self) -> FeedtintError:
        return FeedtintError(f"{self._path} is not a file that --seen made; name a new file")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from error
            raise FeedtintError(f"{self._path}: {error}") from error
