"""Limits on one connection that uvicorn lacks: slow or endless headers, and unread answers."""

import asyncio
from http import HTTPStatus

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from feedtint.serve.problems import problem

HEAD_SECONDS = 10.0
READING_SECONDS = 60.0
LARGEST_HEAD = 64_000


class Connection(HttpToolsProtocol):
    _head: int | None = None
    """The size so far of headers that are still arriving."""
    _waiting: asyncio.TimerHandle | None = None
    _unread: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for timer in filter(None, (self._waiting, self._unread)):
            timer.cancel()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head is not None:
            self._head += len(data)
            if self._head > LARGEST_HEAD:
                self._end(431, f"the headers are larger than {LARGEST_HEAD // 1000} kB")
        # This also bounds the time spent on the rest of a body that was refused.
        if self.cycle is None or self.cycle.response_complete:
            self._await_head()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head = 0

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        if self._waiting:
            self._waiting.cancel()
        self._head = self._waiting = None

    def pause_writing(self) -> None:
        super().pause_writing()
        self._unread = self.loop.call_later(READING_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._unread:
            self._unread.cancel()

    def _await_head(self) -> None:
        if not self._waiting:
            late = f"the headers did not arrive within {HEAD_SECONDS:g} seconds"
            self._waiting = self.loop.call_later(HEAD_SECONDS, self._end, 408, late)

    def _end(self, status: int, detail: str) -> None:
        if self._head is not None and not self.transport.is_closing():
            answer = problem(status, detail, {"Connection": "close"})
            lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}".encode()]
            lines += [*map(b": ".join, answer.raw_headers), b"", bytes(answer.body)]
            self.transport.write(b"\r\n".join(lines))
        self.transport.close()
