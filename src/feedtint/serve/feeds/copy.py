"""One version of a feed: read without its secrets, and written back with emoji."""

import hashlib
import html
import io
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from feedtint.errors import FeedtintError
from feedtint.formats import rows
from feedtint.formats.inputs import Input
from feedtint.formats.item import Item
from feedtint.formats.reader import ReadOptions, source_of
from feedtint.formats.rows import Row
from feedtint.formats.writer import Style, as_text, encoded, one_line
from feedtint.formats.writers.entry import Entry, entries, excerpt, shown_title
from feedtint.formats.writers.feeds import write_rss
from feedtint.serve.feeds.privacy import OWN_KEYS, without_secrets
from feedtint.text.decoding import encoding_of
from feedtint.tint import Tint

SUMMARY = 400
_ROOT = re.compile(r"<(?:\w++:)?(rss|feed|rdf)\b([^<>]*+)", re.IGNORECASE)
_DECLARED = re.compile(rb"<\?xml[^>]*encoding")
_MEDIA_TYPES = {"rss": "rss+xml", "rdf": "rss+xml", "feed": "atom+xml", "json": "feed+json"}


@dataclass(frozen=True)
class Parsed:
    feed: rows.Feed
    rows: list[Row]
    kind: str
    data: bytes


@dataclass(frozen=True)
class Copy:
    title: str
    body: bytes
    """For feed readers."""
    media_type: str
    etag: str
    items: list[dict[str, Any]]
    """Each has id, title, link, published, summary and feed, as plain text, and `tint`."""
    json: bytes
    is_whole: bool


def parsed(one: Input, address: str, *, shared: bool) -> Parsed:
    if one.kind not in ("feed", "json"):
        raise FeedtintError("a list of feeds; see --opml" if one.kind == "opml" else "not a feed")
    addresses = [address, one.origin.url] if one.origin else []
    # Marks are ASCII, so Latin-1 finds them in most encodings, and gives back every other byte.
    encoding = encoding_of(one.data) if b"\0" in one.data[:4] else "latin-1"
    text = one.data.decode(encoding, "replace")
    if one.kind == "json":
        text, encoding = _without_own_keys(one.data), "utf-8"
    text = without_secrets(text, addresses, shared=shared)
    root = _ROOT.search(text) if one.kind == "feed" else None
    kind = root[1].lower() if root else "json" if one.kind == "json" else "rss"
    found = _read(text.encode(encoding, "backslashreplace"), kind)
    links = (item["link"] for item in found.feed.items)
    relative = [link for link in links if isinstance(link, str) and ":" not in link]
    if relative and one.origin and root and "xml:base" not in root[2]:
        # A reader would take these links to be on this server.
        base = urljoin(one.origin.url, "/" if all(x.startswith("/") for x in relative) else ".")
        text = f'{text[: root.end(1)]} xml:base="{html.escape(base)}"{text[root.end(1) :]}'
        return _read(text.encode(encoding, "backslashreplace"), kind)
    return found


def copy_of(found: Parsed, tints: Sequence[Tint]) -> Copy:
    tinted = [(row, tint.to_dict()) for row, tint in zip(found.rows, tints, strict=True)]
    kind, stream = found.kind, io.BytesIO()
    if tinted and not any(row.fields["title"] for row in found.rows):
        # Posts, as on Mastodon, have no titles to put the emoji in.
        write_rss([tinted], stream, Style())
        body, kind = stream.getvalue(), "rss"
    else:
        body = found.feed.retitled([shown_title(row, tint, "text") for row, tint in tinted])
    shown = entries([tinted], Style())
    items = [_item(row, tint, entry) for (row, tint), entry in zip(tinted, shown, strict=True)]
    return Copy(
        shown[0].source if shown else "",
        body,
        f"application/{_MEDIA_TYPES[kind]}{_charset(body)}",
        f'"{hashlib.sha256(body).hexdigest()[:32]}"',
        items,
        encoded([as_text({"items": items})]),
        not found.feed.flaw,
    )


def _charset(body: bytes) -> str:
    """Some feeds name their encoding only in the source's Content-Type."""
    if _DECLARED.match(body) or (encoding := encoding_of(body)).startswith("utf"):
        return ""
    return f"; charset={encoding}"


def _without_own_keys(data: bytes) -> str:
    with suppress(ValueError, RecursionError):
        if isinstance(document := json.loads(data), dict):
            return as_text({key: document[key] for key in document if key not in OWN_KEYS})
    raise FeedtintError("not a feed")


def _read(data: bytes, kind: str) -> Parsed:
    one = Input("feed", "feed.json" if kind == "json" else "feed.xml", iter([data]))
    source = source_of(one, ReadOptions(), feed_only=True)
    assert source.feed
    found = [row for batch in source.batches for row in batch if isinstance(row, Row)]
    return Parsed(source.feed, found, kind, data)


def _item(row: Row, tint: dict[str, Any], entry: Entry) -> dict[str, Any]:
    return {
        "id": entry.id or None,
        "title": one_line(Item(row)["title"]) or None,
        "link": entry.link or None,
        "published": entry.published and entry.published.isoformat(),
        "summary": excerpt(entry.summary or entry.content, SUMMARY) or None,
        "feed": entry.source or None,
        "tint": tint,
    }
