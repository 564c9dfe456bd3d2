"""The queue between the sources and the writer. When it is full the sources wait."""

import threading

from feedtint.collect.events import Event

CAPACITY = 32_000_000
"""In bytes as they were received."""
LEAST_SIZE = 3200
"""What an event counts for at least, so that at most 10,000 wait."""


class Closed(Exception):
    """The run is ending. This unwinds a source, wherever it is."""


class Inbox:
    def __init__(self) -> None:
        self.closed = threading.Event()
        self._room = threading.Condition()
        self._events: list[Event] = []
        self._size = 0

    def put(self, event: Event, size: int) -> None:
        with self._room:
            while self._size >= CAPACITY and not self.closed.is_set():
                self._room.wait()
            if self.closed.is_set():
                raise Closed
            self._events.append(event)
            self._size += max(size, LEAST_SIZE)

    def take(self) -> list[Event]:
        """Give all that waits."""
        with self._room:
            events, self._events, self._size = self._events, [], 0
            self._room.notify_all()
        return events

    def pause(self, seconds: float) -> None:
        if self.closed.wait(seconds):
            raise Closed

    def close(self) -> None:
        """Take no more. What waits can still be taken."""
        with self._room:
            self.closed.set()
            self._room.notify_all()
