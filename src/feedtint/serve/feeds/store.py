"""Polls each source on its own clock. A request only ever reads the last good copy."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from anyio import to_thread

from feedtint.errors import FeedtintError
from feedtint.formats.ahead import AT_ONCE
from feedtint.serve.batching import Batcher
from feedtint.serve.feeds.copy import copy_of
from feedtint.serve.feeds.feed import Feed
from feedtint.serve.feeds.privacy import without_addresses
from feedtint.serve.feeds.sources import sources_of
from feedtint.serve.metrics import Metrics
from feedtint.serve.problems import log, log_fault
from feedtint.serve.settings import Settings
from feedtint.tinter import Tinter


class FeedStore(dict[str, Feed]):
    """The feeds by name, in the operator's order."""

    def __init__(
        self, settings: Settings, tinter: Tinter, batcher: Batcher, metrics: Metrics
    ) -> None:
        every, shared = settings.poll_minutes * 60, settings.is_shared
        super().__init__({x.name: Feed(x, every, shared=shared) for x in sources_of(settings)})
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
        # There may be no copy from an earlier run, or a damaged one.
        with suppress(Exception):
            await self._update(feed, feed.restore)
        while True:
            outcome = await self._poll(feed)
            self._metrics.polls.labels(feed.name, outcome).inc()
            feed.tried.set()
            await asyncio.sleep(feed.pause)

    async def _poll(self, feed: Feed) -> str:
        try:
            changed = await self._update(feed, feed.fetch)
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
        return "fetched" if changed else "unchanged"

    async def _update(self, feed: Feed, read: Callable[[], None]) -> bool:
        async with self._places:
            # A stalled source must not keep the server from stopping.
            await to_thread.run_sync(read, abandon_on_cancel=True)
            if found := feed.untinted:
                texts = [row.text for row in found.rows]
                tints = await self._batcher.map(self._tinter.pipe, texts, background=True)
                feed.copy, feed.untinted = await to_thread.run_sync(copy_of, found, tints), None
        return bool(found)
