"""From the names that a user gives to sources."""

import os
import threading
from collections.abc import Iterable
from urllib.parse import urlsplit

from feedtint.collect.feeds import AT_ONCE, Feed
from feedtint.collect.source import Source
from feedtint.errors import FeedtintError
from feedtint.formats.inputs import is_url, label_of

JETSTREAM_2 = "/xrpc/network.bsky.jetstream.subscribeEvents"
BLUESKY = f"wss://jetstream.us-east.bsky.network{JETSTREAM_2}"
_ENDINGS = {JETSTREAM_2: 2, "/subscribe": 1, "/api/v1/streaming": 0}


def sources_of(names: Iterable[str]) -> list[Source]:
    """Nothing is contacted yet."""
    turns = threading.Semaphore(AT_ONCE)
    sources = [_source(name, turns) for name in dict.fromkeys(names)]
    if not sources:
        raise FeedtintError("give at least one source")
    streams = [one for one in sources if not isinstance(one, Feed)]
    servers = [getattr(one, "server", None) for one in streams]
    if servers.count(None) > 1:
        raise FeedtintError("give one Jetstream address; each has every post")
    if len(set(servers) - {None}) > 1:
        raise FeedtintError(
            "give one Mastodon server, or each would see the other's token; "
            "a second `feedtint collect` can write to the same store"
        )
    return sources


def _source(name: str, turns: threading.Semaphore) -> Source:
    lowered = name.lower()
    if lowered in ("bluesky", "jetstream"):
        return _stream(BLUESKY)
    if lowered.startswith("mastodon:"):
        rest = name.partition(":")[2]
        return _stream(rest if "://" in rest else f"https://{rest.lstrip('/')}")
    if lowered.startswith(("ws://", "wss://")):
        return _stream(name)
    if is_url(name) or os.path.isfile(name):
        return Feed(name, turns)
    raise FeedtintError(
        f"{label_of(name).partition('?')[0]!r} is not a source; give bluesky, mastodon:SERVER, "
        "a stream's or a feed's address, or a feed or OPML file"
    )


def _stream(address: str) -> Source:
    # Imported here, as feeds need no extra.
    from feedtint.collect.jetstream import Jetstream
    from feedtint.collect.mastodon import Mastodon

    try:
        parts = urlsplit(address)
        is_valid = parts.scheme in ("http", "https", "ws", "wss") and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not parts.hostname or parts.fragment:
        raise FeedtintError("a stream's address needs a valid host and port, and no #")
    version = next((v for end, v in _ENDINGS.items() if parts.path.rstrip("/").endswith(end)), None)
    if is_url(address) or version == 0:
        return Mastodon(address)
    if version is None:
        raise FeedtintError(f"{parts.hostname}: a stream's address ends in {' or '.join(_ENDINGS)}")
    return Jetstream(address, version)
