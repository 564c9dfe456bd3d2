"""Reads a WebSocket service, and connects again whenever the connection is lost."""

import json
import logging
import random
import time
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from feedtint.collect.events import Event
from feedtint.collect.source import Run, Source
from feedtint.errors import FeedtintError, needs_extra

with needs_extra("collect", "collecting from a stream"):
    from websockets.exceptions import InvalidStatus, WebSocketException
    from websockets.sync.client import ClientConnection, connect
    from websockets.typing import Subprotocol

FIRST_PAUSE, LONGEST_PAUSE, LONGEST_RETRY_AFTER = 0.5, 60.0, 3600
STEADY_SECONDS = 30
LARGEST_MESSAGE = 4_000_000
_JUNK = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
# The library's log would show the headers, and a token with them.
_SILENT = logging.Logger("feedtint.collect", logging.CRITICAL + 1)


class Dropped(Exception):
    """A failure that may pass."""


class Gap(Exception):
    """The service says that events were missed. The stream goes on."""


class Refused(Exception):
    """A failure that will not pass."""


@dataclass(frozen=True)
class Request:
    address: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    subprotocol: str | None = None


class Stream(Source):
    silence = float("inf")
    """The seconds without a message after which a connection that answers pings is given up."""

    @abstractmethod
    def request(self, run: Run) -> Request:
        """What to connect to now."""

    @abstractmethod
    def event(self, message: Any) -> Event:
        """Read one message. Junk raises whatever its shape leads to."""

    @abstractmethod
    def declined(self, status: int, body: bytes) -> None:
        """See an HTTP error first, and raise where it has a meaning of its own."""

    def safe(self, text: str) -> str:
        """What may be shown of a message that can quote the server."""
        return text[:300]

    def read(self, run: Run) -> None:
        self._pause = FIRST_PAUSE
        while True:
            asked = 0
            try:
                try:
                    self._listen(run)
                except InvalidStatus as error:
                    asked = self._retry_after(error)
                    raise Dropped(f"HTTP {error.response.status_code}") from None
            except Refused as error:
                raise FeedtintError(self.safe(str(error))) from None
            except (Dropped, WebSocketException, OSError, ValueError) as error:
                pause = max(asked, self._pause * random.uniform(0.75, 1))
                cause = self.safe(str(error) or type(error).__name__)
                run.note(f"{self.label}: {cause}; connecting again in {pause:.1f} s")
            self._pause = min(2 * self._pause, LONGEST_PAUSE)
            run.inbox.pause(pause)

    def _retry_after(self, error: InvalidStatus) -> int:
        status = error.response.status_code
        self.declined(status, bytes(error.response.body))
        # Once a service has answered, even a 404 is more likely its restart than a wrong address.
        if status < 500 and status not in (408, 429) and not self.reached:
            raise Refused(f"HTTP {status}; check the address")
        with suppress(ValueError, LookupError):
            return min(int(error.response.headers["Retry-After"]), LONGEST_RETRY_AFTER)
        return 0

    def _listen(self, run: Run) -> None:
        request = self.request(run)
        with connect(
            request.address,
            additional_headers=request.headers,
            subprotocols=[Subprotocol(request.subprotocol)] if request.subprotocol else None,
            user_agent_header="feedtint",
            open_timeout=run.timeout,
            close_timeout=0.5,
            max_size=LARGEST_MESSAGE,
            logger=_SILENT,
        ) as connection:
            self.reached, started = True, time.monotonic()
            try:
                self._receive(connection, run)
            finally:
                if time.monotonic() - started > STEADY_SECONDS:
                    self._pause = FIRST_PAUSE

    def _receive(self, connection: ClientConnection, run: Run) -> None:
        quiet = 0.0
        while quiet < self.silence:
            try:
                data = connection.recv(0.2, decode=False)
            except TimeoutError:
                quiet += 0.2
                run.inbox.pause(0)
                continue
            quiet = 0
            try:
                event = self.event(json.loads(data))
            except Gap as gap:
                run.problem(f"{self.label}: {gap}")
            except _JUNK:
                self.junk += 1
                run.inbox.pause(0)
            else:
                run.inbox.put(event, len(data))
                if self.is_news(event):
                    self._pause = FIRST_PAUSE
        raise Dropped(f"nothing for {self.silence:g} s")

    def is_news(self, event: Event) -> bool:
        """Whether the connection is getting anywhere. One that only repeats itself backs off."""
        return event.change is not None


def label_for(address: str) -> str:
    """A query or a user's name may be secret."""
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
