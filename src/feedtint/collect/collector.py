"""Runs a thread for each source, and one that filters and writes."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from feedtint.collect.feeds import Feed
from feedtint.collect.filters import Filter
from feedtint.collect.inbox import Closed, Inbox
from feedtint.collect.source import Run, Source
from feedtint.collect.sources import sources_of
from feedtint.collect.store import Store
from feedtint.collect.writer import Counts, Writer
from feedtint.errors import FeedtintError
from feedtint.formats.reader import TIMEOUT
from feedtint.formats.rows import problem_of

POLL_MINUTES = 15.0


class Collector:
    def __init__(
        self,
        sources: str | Iterable[str],
        store: str | os.PathLike[str],
        *,
        keep: Filter | None = None,
        limit: int | None = None,
        seconds: float | None = None,
        poll_minutes: float = POLL_MINUTES,
        once: bool = False,
        timeout: float = TIMEOUT,
        say: Callable[[str], None] = lambda message: None,
    ) -> None:
        """It stops at `limit` new rows or after `seconds`. `say` is told of each mishap."""
        numbers = {"limit": limit, "duration": seconds, "time between polls": poll_minutes}
        for name, value in (numbers | {"timeout": timeout}).items():
            if value is not None and not 0 < value < math.inf:
                raise FeedtintError(f"the {name} is {value}; it must be above 0")
        self._sources = sources_of([sources] if isinstance(sources, str) else sources)
        if once and not all(isinstance(one, Feed) for one in self._sources):
            raise FeedtintError("--once is for feeds; end a stream with --limit or --duration")
        self.counts = Counts()
        self._path, self._keep, self._say = Path(store), keep or Filter(), say
        self._limit, self._seconds = limit or math.inf, seconds or math.inf
        self._timeout = min(timeout, 86_400)
        self._poll_seconds = None if once else min(60 * poll_minutes, 365 * 86_400)
        self._inbox = Inbox()
        self._threads: list[tuple[Source, threading.Thread]] = []
        self._saying = threading.Lock()
        self._failure: Exception | None = None

    def run(self, progress: Callable[[Counts], None] = lambda counts: None) -> Counts:
        """Collect, once. However it ends, by Ctrl-C too, the store is left in order first."""
        store, started, written = Store(self._path), time.monotonic(), threading.Event()
        # Only the main thread is interrupted, so no batch is lost half-way.
        writer = Writer(store, self._keep, self._limit, self.counts)
        threading.Thread(target=self._write, args=(writer, written), daemon=True).start()

        def position(service: str) -> object:
            with writer.lock:
                self._inbox.pause(0)
                return store.position(service)

        def start(source: Source) -> None:
            thread = threading.Thread(target=self._read, args=(source, run), daemon=True)
            thread.start()
            self._threads.append((source, thread))

        reports = self._note, self._problem
        run = Run(self._inbox, position, start, *reports, self._timeout, self._poll_seconds)
        try:
            for source in self._sources:
                start(source)
            while not self._inbox.closed.wait(0.05) and self._is_reading():
                progress(self._tally(started))
                if self.counts.seconds >= self._seconds:
                    break
        finally:
            self.stop()
            written.wait()
            self._tally(started)
            with writer.lock:
                store.close(keep_empty=bool(self.counts.reached))
            for source, _ in self._threads:
                if not (source.reached or source.settled or self.counts.saved >= self._limit):
                    self.counts.problems.append(f"{source.label}: was not reached")
                    self._say(self.counts.problems[-1])
        if self._failure:
            raise self._failure
        return self.counts

    def stop(self) -> None:
        """End the run. Any thread may call this."""
        self._inbox.close()

    def _is_reading(self) -> bool:
        """A list adds its feeds before it ends, so the loop meets them too."""
        return any(thread.is_alive() for _, thread in self._threads)

    def _tally(self, started: float) -> Counts:
        self.counts.seconds = time.monotonic() - started
        self.counts.junk = sum(source.junk for source, _ in self._threads)
        self.counts.reached = sum(source.reached for source, _ in self._threads)
        return self.counts

    def _read(self, source: Source, run: Run) -> None:
        try:
            with suppress(Closed):
                source.read(run)
        except FeedtintError as error:
            self._problem(problem_of(source.label, error).message)
            source.settled = True
        except Exception as error:
            self._fail(error)

    def _write(self, writer: Writer, written: threading.Event) -> None:
        try:
            writer.drain(self._inbox)
        except Exception as error:
            self._fail(error)
        finally:
            written.set()

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self.stop()

    def _note(self, message: str) -> None:
        with self._saying:
            if not self._inbox.closed.is_set():
                self._say(message)

    def _problem(self, message: str) -> None:
        """A feed's flaw comes again at each poll, and is told once."""
        if message not in self.counts.problems and not self._inbox.closed.is_set():
            self.counts.problems.append(message)
            self._note(message)
