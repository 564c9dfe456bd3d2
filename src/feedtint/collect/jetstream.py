"""Bluesky's Jetstream: version 2 (`subscribeEvents`) and version 1 (`/subscribe`)."""

import time
from datetime import datetime
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

from feedtint.collect.events import (
    Change,
    Cursor,
    Deletion,
    Departure,
    Event,
    Saving,
    key_of,
    post,
    string,
)
from feedtint.collect.source import Run
from feedtint.collect.stream import LARGEST_MESSAGE, Dropped, Gap, Request, Stream, label_for

SERVICE = "bluesky"
POSTS = "app.bsky.feed.post"
REWIND = 5_000_000
"""Microseconds. Servers see an event at slightly different times."""
DAY = 86_400
# An account in one of these states is still there; only its server is in trouble.
_STILL_THERE = ("desynchronized", "throttled")


class Jetstream(Stream):
    silence = 60.0

    def __init__(self, address: str, version: int) -> None:
        super().__init__(label_for(address))
        self._address, self._version = urlsplit(address), version
        self._started = False
        self._seq: int | None = None
        self._time = 0
        self._advanced = False

    def request(self, run: Run) -> Request:
        if not self._started and (stored := run.position(SERVICE)):
            # Each server numbers the events in its own way, but times are common to all.
            self._seq = stored["seq"] if stored["address"] == self.label else None
            self._time = stored["time"]
        self._started = True
        query: dict[str, Any] = parse_qs(self._address.query)
        query["collections" if self._version == 2 else "wantedCollections"] = POSTS
        # A larger one would end the connection, and come again on the next.
        query["maxMessageSizeBytes"] = LARGEST_MESSAGE
        if self._seq is not None:
            query["cursor"] = self._seq
        elif self._time:
            query["cursor"] = max(1, self._time - REWIND)
        address = self._address._replace(query=urlencode(query, doseq=True)).geturl()
        return Request(address, subprotocol="xrpc.v1.json" if self._version == 2 else None)

    def declined(self, status: int, body: bytes) -> None:
        if status == 400 and b'"CursorTooOld"' in body and self._seq is not None:
            # Asked for a time instead, the server starts at its oldest event and says so.
            self._seq = None
            raise Dropped("the cursor is older than what the server keeps")

    def event(self, message: Any) -> Event:
        if self._version == 1:
            body, commit, seq = message, message.get("commit"), None
            moment = _whole(message["time_us"])
        elif message["$type"] == "error":
            raise Dropped(f"the server says {string(message['error'])}")
        else:
            body = message["payload"]
            kind = body["$type"].partition("#")[2]
            if kind == "info":
                if body["name"] == "OutdatedCursor":
                    raise Gap("the server no longer has all that came since the last run")
                self._advanced = False
                return Event()
            commit, seq = body if kind == "commit" else None, _whole(body["seq"])
            witnessed = datetime.fromisoformat(body.get("witnessedAt") or body["time"])
            moment = _whole(round(witnessed.timestamp() * 1e6))
        author = string(body["did"])
        change = _commit(author, commit, moment) if commit else None
        # Unlike the rest, this is not harmless in a replay: the account may be back and posting.
        if _has_left(body.get("account")) and self._is_unseen(seq, moment):
            change = Departure(key_of(author))
        return Event(change, self._cursor(seq, moment))

    def is_news(self, event: Event) -> bool:
        return self._advanced

    def _is_unseen(self, seq: int | None, moment: int) -> bool:
        return moment >= self._time or (seq or 0) > (self._seq or seq or 0)

    def _cursor(self, seq: int | None, moment: int) -> Cursor | None:
        before = self._seq, self._time
        # To resume from a time in the future would skip everything in between.
        if moment < (time.time() + DAY) * 1e6:
            self._time = max(self._time, moment)
        self._seq = seq
        self._advanced = before != (self._seq, self._time)
        return Cursor(SERVICE, {"address": self.label, "seq": self._seq, "time": self._time})


def _commit(author: str, commit: Any, moment: int) -> Change | None:
    if commit["collection"] != POSTS:
        return None
    name, operation = string(commit["rkey"]), commit["operation"]
    key = key_of(author, name)
    if operation == "delete":
        return Deletion(key)
    version = {"create": 0, "update": moment}[operation]
    record = commit["record"]
    text = string(record["text"])
    uri, link = f"at://{author}/{POSTS}/{name}", f"https://bsky.app/profile/{author}/post/{name}"
    fields = post(SERVICE, uri, text, link, record.get("createdAt"), author, record.get("langs"))
    return Saving(key, version, fields, text)


def _has_left(account: Any) -> bool:
    return (
        bool(account) and account["active"] is False and account.get("status") not in _STILL_THERE
    )


def _whole(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**63:
        raise ValueError("not a position")
    return value
