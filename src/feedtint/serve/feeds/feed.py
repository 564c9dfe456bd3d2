"""One feed: its source, its last good copy, and the file that keeps that over a restart."""

import asyncio
import hashlib
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input, is_url, opened
from feedtint.formats.polling import Poller
from feedtint.formats.writer import whole_file
from feedtint.generate.models import CACHE_VARIABLE, cache_folder
from feedtint.serve.feeds.copy import Copy, Parsed, parsed
from feedtint.serve.feeds.sources import Source
from feedtint.serve.problems import log

FIRST_COPY_SECONDS = 15.0
MOST_ITEMS = 20_000
FORMAT = 1
"""Of the kept files. Each is a plain feed with no emoji, so that new options apply to it."""


class Feed:
    def __init__(self, source: Source, every: float, *, shared: bool) -> None:
        """It is `shared` where other machines may read it."""
        self.name = source.name
        self.copy: Copy | None = None
        self.untinted: Parsed | None = None
        """A newer version than `copy`."""
        self.checked: datetime | None = None
        self.problem: str | None = None
        self.tried = asyncio.Event()
        self._place, self._shared = source.place, shared
        self._poller = Poller(source.place, every, found_in=source.found_in)
        self._digest = b""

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

    def restore(self) -> None:
        if is_url(self._place):
            self._take(self._read(opened(str(self._kept()))))

    def fetch(self) -> None:
        if not is_url(self._place):
            self._take(self._read(opened(self._place)))
        elif (found := self._poller.poll(self._read)) and self._take(found):
            self._keep(found)

    def _read(self, one: Input) -> Parsed:
        found = parsed(one, self._place, shared=self._shared)
        if found.feed.flaw and self.copy and self.copy.is_whole:
            raise FeedtintError(found.feed.flaw)
        if len(found.rows) > MOST_ITEMS:
            raise FeedtintError(f"more than the limit of {MOST_ITEMS:,} items")
        return found

    def _take(self, found: Parsed) -> bool:
        """Say whether it is new. A file, or a site with no ETag, is read whole each time."""
        earlier, self._digest = self._digest, hashlib.sha256(found.data).digest()
        if is_new := self._digest != earlier:
            self.untinted = found
        return is_new

    def _kept(self) -> Path:
        name = hashlib.sha256(ascii((self._place, self._shared)).encode()).hexdigest()
        return cache_folder().with_name(f"feeds-{FORMAT}") / name

    def _keep(self, found: Parsed) -> None:
        path = self._kept()
        try:
            # A feed may be private.
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with whole_file(path) as stream:
                stream.write(found.data)
        except OSError as error:
            if not self.checked:
                why = f"{path.parent}: {error.strerror}; {CACHE_VARIABLE} can name another folder"
                log.warning("the feed %s is not kept over a restart: %s", self.name, why)
