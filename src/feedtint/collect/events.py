"""What a source tells the store."""

import hashlib
from typing import Any, NamedTuple

from feedtint.text.words import LONGEST_TEXT


class Saving(NamedTuple):
    key: bytes
    version: int
    """0 for a new post. A later edit has a higher one."""
    fields: dict[str, Any]
    text: str


class Withdrawal(NamedTuple):
    """An edit after which a post no longer passes the filter."""

    key: bytes
    version: int


class Deletion(NamedTuple):
    key: bytes


class Departure(NamedTuple):
    """An account has gone, and all that it posted goes with it."""

    owner: bytes


Change = Saving | Withdrawal | Deletion | Departure


class Cursor(NamedTuple):
    service: str
    position: dict[str, Any]


class Event(NamedTuple):
    change: Change | None = None
    cursor: Cursor | None = None
    """Where to resume once this event is stored."""


def key_of(*names: str) -> bytes:
    """An owner's key, or with a name its post's, which starts with the owner's.

    Stores hold these keys, so a change needs a new format.
    """
    parts = (name.encode(errors="surrogatepass") for name in names)
    return b"".join(hashlib.blake2b(part, digest_size=8).digest() for part in parts)


def string(value: object) -> str:
    """A value that the protocol says is a string. Anything else makes its message junk."""
    if not isinstance(value, str) or len(value) > LONGEST_TEXT:
        raise ValueError("not a string of a usable length")
    return value


def post(
    source: str, id: str, text: str, link: object, published: object, author: object, tags: object
) -> dict[str, Any]:
    """A post's row. A fault in one of the lesser fields does not cost the post."""
    link, published, author = (x if isinstance(x, str) else None for x in (link, published, author))
    tagged = [tag for tag in tags if isinstance(tag, str)] if isinstance(tags, list) else []
    return {
        "id": id,
        "text": text,
        "link": link,
        "published": published,
        "author": author,
        "source": source,
        "language_tags": tagged,
    }
