"""Takes each body in whole, within limits of size, time and memory, before any route sees it."""

import asyncio
from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from feedtint.serve.guard import HEALTH
from feedtint.serve.problems import RETRY, problem

LARGEST_BODY = 4_000_000
BODY_SECONDS = 30.0
MOST_REQUESTS = 1024
MOST_HELD = 48_000_000
"""The bytes of all bodies and unsent answers, past which only small requests get in."""
SMALL = 8192


class Intake:
    def __init__(self, app: ASGIApp, larger: Mapping[str, int]) -> None:
        """`larger` gives the paths that have a limit of their own."""
        self._app, self._larger = app, larger
        self._requests = self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] == HEALTH:
            return await self._app(scope, receive, send)
        if self._requests >= MOST_REQUESTS:
            return await problem(503, "too many requests at once", RETRY)(scope, receive, send)
        body = bytearray()
        self._requests += 1
        try:
            if await self._read(scope, receive, body):
                await self._answer(scope, receive, send, [bytes(body)])
        except _Refused as error:
            await problem(error.status_code, error.detail, error.headers)(scope, receive, send)
        finally:
            self._requests -= 1
            self._held -= len(body)

    async def _read(self, scope: Scope, receive: Receive, body: bytearray) -> bool:
        """False where the client has gone."""
        headers, limit = Headers(scope=scope), self._larger.get(scope["path"], LARGEST_BODY)
        if headers.get("content-encoding", "identity").lower() != "identity":
            raise _Refused(415, "send the body without compression")
        declared = int(headers.get("content-length", 0))
        self._check(declared, declared, limit)
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while (message := await receive())["type"] == "http.request":
                    part = message.get("body", b"")
                    self._check(len(body) + len(part), len(part), limit)
                    body += part
                    self._held += len(part)
                    if not message.get("more_body"):
                        return True
        except TimeoutError:
            late = f"the body did not arrive within {BODY_SECONDS:g} seconds"
            raise _Refused(408, late, {"Connection": "close"}) from None
        return False

    async def _answer(
        self, scope: Scope, receive: Receive, send: Send, unread: list[bytes]
    ) -> None:
        """Work for a client that has gone is dropped, so that its retries do not pile up."""

        async def watch() -> None:
            await receive()
            interest.reschedule(0)

        async def replay() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        async def send_counted(message: Message) -> None:
            watcher.cancel()
            if (size := len(message.get("body", b""))) <= SMALL:
                return await send(message)
            # The second part waits until the client has read the first.
            self._held += size
            try:
                await send({**message, "more_body": True})
                await send({**message, "body": b""})
            finally:
                self._held -= size

        interest, watcher = asyncio.timeout(None), asyncio.create_task(watch())
        try:
            async with interest:
                await self._app(scope, replay, send_counted)
        except TimeoutError:
            if not interest.expired():
                raise
        finally:
            watcher.cancel()

    def _check(self, size: int, added: int, limit: int) -> None:
        if size > limit:
            raise _Refused(413, f"the body is larger than the limit of {limit / 1e6:g} MB")
        if size > SMALL and self._held + added > MOST_HELD:
            raise _Refused(503, "too much data is in flight", RETRY)


class _Refused(HTTPException):
    pass
