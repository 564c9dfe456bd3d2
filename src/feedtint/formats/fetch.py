"""Downloads an address that the user gave."""

import ipaddress
import socket
import time
from collections.abc import Iterator

import httpx

from feedtint.errors import FeedtintError

SILENCE_FACTOR = 4
"""A whole download may take this many times the longest silence allowed."""
MOST_REDIRECTS = 10
HEADERS = {
    "User-Agent": "feedtint",
    "Accept": "application/rss+xml, application/atom+xml, application/feed+json, */*;q=0.8",
    "Accept-Encoding": "gzip",
}


def fetch(url: str, timeout: float) -> Iterator[bytes]:
    deadline = time.monotonic() + SILENCE_FACTOR * timeout
    try:
        with httpx.Client(headers=HEADERS, timeout=timeout) as client:
            response = _follow(client, url)
            if not response.is_success:
                raise FeedtintError(f"HTTP {response.status_code} {response.reason_phrase}")
            if "," in response.headers.get("Content-Encoding", ""):
                raise FeedtintError("the answer is compressed more than once")
            for chunk in response.iter_bytes():
                if time.monotonic() > deadline:
                    raise FeedtintError(f"timed out after {SILENCE_FACTOR * timeout:g} s in all")
                yield chunk
    except httpx.TimeoutException as error:
        raise FeedtintError(f"timed out after {timeout:g} s; see --timeout") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        raise FeedtintError(f"could not be fetched: {error}") from error


def _follow(client: httpx.Client, url: str) -> httpx.Response:
    request = client.build_request("GET", url)
    for _ in range(MOST_REDIRECTS + 1):
        response = client.send(request, stream=True)
        if response.next_request is None:
            return response
        response.close()
        before, request = request.url.host, response.next_request
        if is_private(request.url.host) and not is_private(before):
            raise FeedtintError(f"a public host redirects to the private host {request.url.host}")
    raise FeedtintError(f"more than {MOST_REDIRECTS} redirects")


def is_private(host: str) -> bool:
    try:
        addresses = socket.getaddrinfo(host, None)
    except socket.gaierror:
        # Behind a proxy, public names may not resolve here.
        return False
    return any(not ipaddress.ip_address(address[4][0]).is_global for address in addresses)
