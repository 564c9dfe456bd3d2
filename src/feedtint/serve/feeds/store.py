"""Polls each source on its own clock. A request only ever reads the last good copy."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from anyio import to_thread

from feedtint.errors import FeedtintError
from feedtint.formats.ahead import AT_ONCE
from feedtint.formats.inputs import Input, is_url, opened
from feedtint.formats.polling import Poller
from feedtint.serve.batching import Batcher
from feedtint.serve.feeds.copy import Copy, Parsed, copy_of, parsed
from feedtint.serve.feeds.privacy import without_addresses
from feedtint.serve.feeds.sources import Source
from feedtint.serve.metrics import Metrics
from feedtint.serve.problems import log, log_fault
from feedtint.tinter import Tinter

FIRST_COPY_SECONDS = 15.0
MOST_ITEMS = 20_000


class Feed:
    def __init__(self, source: Source, every: float) -> None:
        self.name = source.name
        self.copy: Copy | None = None
        self.checked: datetime | None = None
        self.problem: str | None = None
        self.tried = asyncio.Event()
        self._place = source.place
        self._poller = Poller(source.place, every, found_in=source.found_in)

    @property
    def title(self) -> str:
        return (self.copy and self.copy.title) or self.name

    @property
    def pause(self) -> float:
        return self._poller.pause

    async def latest(self) -> Copy | None:
        """Just after the start, this waits a while for the first poll."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.tried.wait(), FIRST_COPY_SECONDS)
        return self.copy

    def fetch(self) -> Parsed | None:
        """None where nothing has changed."""
        if is_url(self._place):
            return self._poller.poll(self._read)
        return self._read(opened(self._place))

    def _read(self, one: Input) -> Parsed:
        found = parsed(one, self._place)
        if found.feed.flaw and self.copy and self.copy.is_whole:
            raise FeedtintError(found.feed.flaw)
        if len(found.rows) > MOST_ITEMS:
            raise FeedtintError(f"more than the limit of {MOST_ITEMS:,} items")
        return found


class FeedStore(dict[str, Feed]):
    """The feeds by name, in the operator's order."""

    def __init__(
        self,
        sources: Iterable[Source],
        every: float,
        tinter: Tinter,
        batcher: Batcher,
        metrics: Metrics,
    ) -> None:
        super().__init__({source.name: Feed(source, every) for source in sources})
        self._tinter, self._batcher, self._metrics = tinter, batcher, metrics
        self._places = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def polling(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self._follow(feed)) for feed in self.values()]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _follow(self, feed: Feed) -> None:
        while True:
            async with self._places:
                outcome = await self._poll(feed)
            self._metrics.polls.labels(feed.name, outcome).inc()
            feed.tried.set()
            await asyncio.sleep(feed.pause)

    async def _poll(self, feed: Feed) -> str:
        try:
            # A stalled source must not keep the server from stopping.
            if found := await to_thread.run_sync(feed.fetch, abandon_on_cancel=True):
                texts = [row.text for row in found.rows]
                tints = await self._batcher.map(self._tinter.pipe, texts, background=True)
                feed.copy = await to_thread.run_sync(copy_of, found, tints)
        except FeedtintError as error:
            problem = without_addresses(str(error)).removesuffix("; see --timeout")
            if problem != feed.problem:
                log.warning("the feed %s: %s", feed.name, problem)
            feed.problem = problem
            return "failed"
        except Exception as error:
            log_fault(f"the feed {feed.name}", error)
            feed.problem = "it could not be read"
            return "failed"
        feed.checked, feed.problem = datetime.now(UTC), None
        self._metrics.fresh.labels(feed.name).set_to_current_time()
        return "fetched" if found else "unchanged"
