"""Opens an input and tells its format from its name and its first bytes."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import cast

from feedtint.errors import FeedtintError
from feedtint.formats.json_feed import JsonFeed
from feedtint.formats.lines import json_rows, numbered_lines, text_rows
from feedtint.formats.rows import Batch, Feed, Problem, Source, no_column, row_of, text_column
from feedtint.formats.xml_feed import XmlFeed
from feedtint.text.decoding import encoding_of

CHUNK = 256 * 1024
LARGEST_DOCUMENT = 64_000_000
FEED_BATCH = 2000
TIMEOUT = 15.0
JSON_LINES = (".jsonl", ".ndjson")
FORMATS = "RSS, Atom, JSON Feed, JSON Lines, or a .txt file with one text a line"
_XML = re.compile(r"<(?:\?xml|!--|!doctype|html|rss|channel|(?:\w+:)?(?:feed|rdf))", re.IGNORECASE)
_JSON = re.compile(r'\{\s*(?:["}]|$)|\[\s*(?:[{"\]]|$)')
_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"PAR1", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    columns: Sequence[str] | None = None
    """The names for a table that has no header."""
    fetch_column: str | None = None
    """The column of links whose articles are the texts."""
    timeout: float = TIMEOUT


def read_all(names: Iterable[str], options: ReadOptions) -> Iterator[Source]:
    """Yield every source in order; use up each one's batches before taking the next.

    Folders, zips and OPML lists give several. Bad input never raises, here or in the batches:
    it comes as a Problem, and the rest goes on.
    """
    for name in names:
        try:
            source = read(name, options.text_column, options.timeout)
            yield Source(source.name, _surviving(source.batches), source.feed)
        except FeedtintError as error:
            yield Source(_label(name), [[Problem(str(error))]])


def files_in(name: str) -> list[Path]:
    """List the local files that an input stands for, so that no output replaces one."""
    path = Path(name)
    return sorted(one for one in path.rglob("*") if one.is_file()) if path.is_dir() else [path]


def _surviving(batches: Iterable[Batch]) -> Iterator[Batch]:
    try:
        yield from batches
    except FeedtintError as error:
        yield [Problem(str(error))]


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def read(name: str, column: str | None = None, timeout: float = TIMEOUT) -> Source:
    """Open a file, an http(s) address, or `-` for standard input. Lines are read lazily."""
    label = _label(name)
    try:
        chunks = _download(name, timeout) if is_url(name) else _chunks(name)
        head = _head(chunks)
        kind = _kind(head, "" if is_url(name) else Path(name).suffix.lower(), is_url(name))
        if kind in ("xml", "json"):
            data = _whole(chain([head], chunks))
            feed: Feed = XmlFeed(data) if kind == "xml" else JsonFeed(data)
            return Source(label, _feed_rows(label, feed, column), feed)
    except (FeedtintError, UnicodeError) as error:
        raise FeedtintError(f"{label}: {error}") from error
    lines = (
        [(number, line) for number, line in batch if line.strip()]
        for batch in numbered_lines(label, chain([head], chunks))
    )
    if kind == "jsonl":
        return Source(label, json_rows(label, lines, column))
    if not text_column({"text": ""}, column):
        raise no_column(label, {"text": ""}, column)
    return Source(label, text_rows(label, lines))


def read_lines(name: str) -> Source:
    """Take each line as a text, even one that is blank or looks like JSON."""
    return Source(
        _label(name), text_rows(_label(name), numbered_lines(_label(name), _chunks(name)))
    )


def _label(name: str) -> str:
    """Messages end up in logs, so a password in an address is left out."""
    return "standard input" if name == "-" else re.sub(r"(?<=://)[^/]*@", "", name, count=1)


def _chunks(name: str) -> Iterator[bytes]:
    if "://" in name:
        raise FeedtintError("only http and https addresses are fetched")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as stream:
            while chunk := cast(BufferedReader, stream).read1(CHUNK):
                yield chunk
    except OSError as error:
        raise FeedtintError(error.strerror) from error


def _download(url: str, timeout: float) -> Iterator[bytes]:
    from feedtint.formats.fetch import fetch

    data = _whole(fetch(url, timeout))
    return (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))


def _head(chunks: Iterator[bytes]) -> bytes:
    """Read on until the first line that has something in it is whole."""
    head = b""
    for chunk in chunks:
        head += chunk
        if b"\n" in head.lstrip() or len(head) >= CHUNK:
            break
    return head


def _whole(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > LARGEST_DOCUMENT:
            raise FeedtintError(f"larger than the limit of {LARGEST_DOCUMENT // 10**6} MB")
    return bytes(data)


def _kind(head: bytes, suffix: str, remote: bool) -> str:
    if head.startswith(_PACKED):
        raise FeedtintError(f"not text; give {FORMATS}")
    if suffix in JSON_LINES:
        return "jsonl"
    start = head.decode(encoding_of(head), "replace").lstrip()
    if suffix in XmlFeed.suffixes or _XML.match(start):
        return "json" if start.startswith("{") else "xml"
    if _JSON.match(start):
        return "jsonl" if _is_row(start.partition("\n")[0].partition("\r")[0]) else "json"
    if remote or suffix not in ("", ".txt", ".text"):
        raise FeedtintError(f"not in a format that feedtint reads; give {FORMATS}")
    return "text"


def _is_row(line: str) -> bool:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return isinstance(row, dict) and not (
        isinstance(row.get("items"), list) and ("version" in row or len(row) == 1)
    )


def _feed_rows(label: str, feed: Feed, wanted: str | None) -> Iterator[Batch]:
    if feed.items:
        column = text_column(feed.items[0], wanted)
        if column is None:
            raise no_column(label, feed.items[0], wanted)
        for start in range(0, len(feed.items), FEED_BATCH):
            items = enumerate(feed.items[start : start + FEED_BATCH], start + 1)
            yield [
                row for n, item in items for row in row_of(f"{label}, item {n}", item, item[column])
            ]
    if feed.flaw:
        yield [Problem(f"{label}: {feed.flaw}")]
