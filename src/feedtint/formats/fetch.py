"""Downloads an address. Once content has come from a public host, it leads only to public ones."""

import functools
import ipaddress
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

import httpx

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Origin

SILENCE_FACTOR = 4
"""A whole download may take this many times the longest silence allowed."""
MOST_REDIRECTS = 10
HEADERS = {
    "User-Agent": "feedtint",
    "Accept": "application/rss+xml, application/atom+xml, application/feed+json, */*;q=0.8",
    "Accept-Encoding": "gzip",
    # Each request has its own connection, so each one is checked.
    "Connection": "close",
}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_CONDITIONS = {b"etag": b"If-None-Match", b"last-modified": b"If-Modified-Since"}


class Declined(FeedtintError):
    """An answer with no content: an error, or 304 to a `Revisit`."""

    def __init__(self, response: httpx.Response) -> None:
        super().__init__(f"HTTP {response.status_code} {response.reason_phrase}")
        self.status = response.status_code
        self.retry_after = response.headers.get("Retry-After", "")


@dataclass
class Revisit:
    """Asks only for what has changed. Each fetch that succeeds brings it up to date."""

    conditions: dict[bytes, bytes] = field(default_factory=dict)


@contextmanager
def fetch(
    link: str, timeout: float, found_in: Origin | None, revisit: Revisit | None = None
) -> Iterator[tuple[Origin, str, Iterator[bytes]]]:
    """Give where the answer came from, its content type and its body."""
    watch = _Watch(public=bool(found_in and found_in.public))
    try:
        with (
            watch.deadline(SILENCE_FACTOR * timeout),
            httpx.Client(headers=HEADERS, timeout=timeout, verify=_tls()) as client,
        ):
            url = httpx.URL(found_in.url).join(link) if found_in else httpx.URL(link)
            client.headers.update(revisit.conditions if revisit else {})
            response = _follow(client, url, watch)
            if not response.is_success:
                raise Declined(response)
            # One piece of these can unpack to gigabytes before any limit is seen.
            packing = response.headers.get("Content-Encoding", "").lower()
            if "," in packing or packing in ("br", "zstd"):
                raise FeedtintError(f"the answer is compressed as {packing!r}, not as gzip")
            origin = Origin(str(response.url.copy_with(userinfo=b"")), watch.public)
            content_type = response.headers.get("Content-Type", "").partition(";")[0]
            yield origin, content_type.strip().lower(), response.iter_bytes()
        if revisit:
            sent = {name.lower(): value for name, value in response.headers.raw}
            revisit.conditions = {ask: sent[x] for x, ask in _CONDITIONS.items() if x in sent}
    except FeedtintError:
        raise
    except httpx.TimeoutException as error:
        raise FeedtintError(f"timed out after {timeout:g} s; see --timeout") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, OverflowError) as error:
        raise FeedtintError(f"could not be fetched: {error}") from error


def is_private(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return True
        inner = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = inner or ip.ipv4_mapped or ip.sixtofour or ip
    return not ip.is_global or ip.is_multicast or ip.is_reserved


class _Watch:
    """Sees each connection of one download, before anything is sent on it."""

    def __init__(self, *, public: bool) -> None:
        self.public = public
        self._host = ""
        self._direct = False
        self._sockets: list[socket.socket] = []
        self._late = False

    def admit(self, request: httpx.Request) -> None:
        if request.url.scheme not in ("http", "https"):
            raise FeedtintError("only http and https addresses are fetched")
        self._host = request.url.raw_host.decode()
        request.extensions["trace"] = self._trace
        if self.public:
            # Behind a proxy, public names may not resolve here.
            with suppress(socket.gaierror):
                for *_, address in socket.getaddrinfo(self._host, None):
                    self._check(str(address[0]))

    @contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """A server that drips its headers or its body is never silent, so it is cut off."""
        timer = threading.Timer(seconds, self._cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            for one in self._sockets:
                one.close()
            if self._late:
                raise FeedtintError(f"timed out after {seconds:g} s in all; see --timeout")

    def _cut(self) -> None:
        self._late = True
        for one in self._sockets:
            with suppress(OSError):
                one.shutdown(socket.SHUT_RDWR)

    def _trace(self, event: str, info: dict[str, Any]) -> None:
        if event.endswith(".connect_tcp.started"):
            self._direct = info["host"] == self._host
        elif event.endswith(".connect_tcp.complete"):
            connection = info["return_value"].get_extra_info("socket")
            # TLS takes the socket over; a copy can still end the connection.
            self._sockets.append(connection.dup())
            if self._late:
                self._cut()
            if not self._direct:
                self.public = True  # A proxy hides who answers.
                return
            try:
                # The name may resolve differently now than when it was admitted.
                self._check(connection.getpeername()[0])
            except FeedtintError:
                connection.close()
                raise

    def _check(self, address: str) -> None:
        if not is_private(address):
            self.public = True
        elif self.public:
            raise FeedtintError(f"a public host may not lead to the private host {self._host}")


def _follow(client: httpx.Client, url: httpx.URL, watch: _Watch) -> httpx.Response:
    request = client.build_request("GET", url)
    for _ in range(MOST_REDIRECTS + 1):
        watch.admit(request)
        response = client.send(request, stream=True)
        if response.next_request is None:
            return response
        response.close()
        request = response.next_request
    raise FeedtintError(f"more than {MOST_REDIRECTS} redirects")


@functools.cache
def _tls() -> ssl.SSLContext:
    """Loading the certificates takes longer than many a download."""
    return httpx.create_ssl_context()
