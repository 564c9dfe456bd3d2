"""Polls a feed, or each feed of an OPML list."""

import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from os.path import realpath

from feedtint.collect.events import Event, Saving, key_of
from feedtint.collect.source import Run, Source
from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input, is_url, label_of, opened
from feedtint.formats.opml import feed_links
from feedtint.formats.polling import Poller
from feedtint.formats.reader import ReadOptions, source_of
from feedtint.formats.rows import Origin, Row
from feedtint.selection.identity import identities

AT_ONCE = 8


class Feed(Source):
    def __init__(self, place: str, turns: threading.Semaphore) -> None:
        """The feeds that share `turns` are not all fetched, and held in memory, at once."""
        super().__init__(label_of(place))
        self._place, self._turns = place, turns
        self._found_in: Origin | None = None
        self._is_listed = self._is_list = False

    def read(self, run: Run) -> None:
        take = partial(self._take, run)
        if not (is_url(self._place) or self._is_listed):
            return take(opened(self._place))
        poller = Poller(self._place, run.poll_seconds or 1, run.timeout, self._found_in)
        while True:
            try:
                with self._turns:
                    run.inbox.pause(0)
                    poller.poll(take)
            except FeedtintError as error:
                if run.poll_seconds is None:
                    raise
                run.note(f"{self.label}: {error}; trying again in {poller.pause:,.0f} s")
            if run.poll_seconds is None or self._is_list:
                return None
            run.inbox.pause(poller.pause)

    def _take(self, run: Run, one: Input) -> None:
        if one.kind == "opml" and not self._is_listed:
            return self._start_all(run, one)
        if one.kind not in ("feed", "json"):
            raise FeedtintError("not a feed")
        rows = []
        for batch in source_of(one, ReadOptions(), feed_only=True).batches:
            for found in batch:
                if isinstance(found, Row):
                    rows.append(found)
                else:
                    run.problem(found.message)
        self.reached = True
        for saving in self._savings(rows):
            run.inbox.put(Event(saving), sum(len(str(x)) for x in saving.fields.values()))
        return None

    def _savings(self, rows: list[Row]) -> Iterator[Saving]:
        owner = self.label if "://" in self._place else realpath(self._place)
        # An item stays the same when its feed is renamed.
        unnamed = [replace(row, place="", fields=row.fields | {"feed": ""}) for row in rows]
        version, seen = time.time_ns() // 1000, set()
        for row, identity in zip(rows, identities(unnamed), strict=True):
            _, *own_id = identity.sure
            name = (own_id[0] if own_id else identity.address).hex()
            if name not in seen:
                seen.add(name)
                yield Saving(key_of(owner, name), version, row.fields, row.text)

    def _start_all(self, run: Run, opml: Input) -> None:
        links, is_whole = feed_links(opml.data)
        if not is_whole:
            run.problem(f"{self.label}: the list is cut short; feeds may be missing")
        self._is_list = self.settled = True
        for link in links:
            feed = Feed(link, self._turns)
            feed._found_in, feed._is_listed = opml.origin, True
            run.start(feed)
