"""Takes what the sources have read, filters it and stores it."""

import math
import threading
import time
from dataclasses import dataclass, field

from feedtint.collect.events import Event, Saving
from feedtint.collect.filters import Filter
from feedtint.collect.inbox import Inbox
from feedtint.collect.store import Store

COMMIT_SECONDS = 0.1
SLICE = 500
"""The most events in one transaction."""
LAST_SECONDS = 2.0
"""How long a run that is ending spends on posts that the next run can ask for again."""


@dataclass
class Counts:
    events: int = 0
    saved: int = 0
    edited: int = 0
    removed: int = 0
    junk: int = 0
    reached: int = 0
    """How many sources answered."""
    seconds: float = 0
    problems: list[str] = field(default_factory=list)

    @property
    def rate(self) -> float:
        """Events a second."""
        return self.events / self.seconds if self.seconds else 0


class Writer:
    def __init__(self, store: Store, keep: Filter, limit: float, counts: Counts) -> None:
        self.lock = threading.Lock()
        """Held by whoever uses the store."""
        self._store, self._keep, self._limit, self._counts = store, keep, limit, counts

    def drain(self, inbox: Inbox) -> None:
        """Write until the inbox is closed and empty. The limit closes it."""
        is_last, is_behind, deadline = False, False, math.inf
        while not is_last:
            is_last = inbox.closed.wait(0 if is_behind else COMMIT_SECONDS)
            events = inbox.take()
            is_behind = len(events) > SLICE
            for first in range(0, len(events) or 1, SLICE):
                if inbox.closed.is_set():
                    deadline = min(deadline, time.monotonic() + LAST_SECONDS)
                some = events[first : first + SLICE]
                self._write(_urgent(some) if time.monotonic() >= deadline else some)
                if self._counts.saved >= self._limit:
                    inbox.close()
                    deadline = 0

    def _write(self, events: list[Event]) -> None:
        counts, kept = self._counts, self._keep(events)
        with self.lock:
            if kept:
                done = self._store.apply(kept, self._limit - counts.saved)
                counts.events += len(kept)
                counts.saved += done["saved"]
                counts.edited += done["edited"]
                counts.removed += done["removed"]
            self._store.erase()


def _urgent(events: list[Event]) -> list[Event]:
    """Leave the cursor where it is, and take only edits, removals and what cannot be had again."""
    return [
        Event(change)
        for change, cursor in events
        if change and not (cursor and isinstance(change, Saving) and not change.version)
    ]
