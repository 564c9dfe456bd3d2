"""Tells a file's format from its name and its first bytes, before its encoding is known."""

import re
from collections.abc import Iterable
from pathlib import PurePath

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Note

FORMATS = "CSV, TSV, xlsx, Parquet, JSON, JSON Lines, .txt, a feed, OPML, HTML or a store"
STORE_ENDINGS = (".db", ".sqlite", ".sqlite3")
KINDS = {
    suffix: kind
    for kind, suffixes in {
        "delimited": ".csv .tsv .tab",
        "xlsx": ".xlsx .xlsm",
        "parquet": ".parquet .pq",
        "json": ".json",
        "jsonl": ".jsonl .ndjson",
        "text": ".txt .text",
        "feed": ".xml .rss .atom .rdf",
        "opml": ".opml",
        "page": ".html .htm .xhtml",
        "store": " ".join(STORE_ENDINGS),
        "gzip": ".gz",
        "zip": ".zip",
    }.items()
    for suffix in suffixes.split()
}
CONTENT_TYPES = {"text/csv": ".csv", "text/tab-separated-values": ".tsv", "text/html": ".html"}
_NAMED = 5
_OTHER_TABLES = (".xls", ".xlsb", ".ods")
_MAGIC = {b"\x1f\x8b": "gzip", b"PK\x03\x04": "zip", b"PK\x05\x06": "zip", b"PAR1\x15": "parquet"}
_MAGIC |= {b"SQLite format 3\0": "store"}
# What SQLite keeps beside an open store, and what Windows keeps beside pictures.
_BESIDE = tuple(f"{end}-{part}" for end in STORE_ENDINGS for part in ("wal", "shm", "journal"))
_BESIDE += ("thumbs.db",)
_BINARY = re.compile(
    rb"%PDF|\x89PNG|\xff\xd8\xff|GIF8[79]a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
    re.DOTALL,
)
_ROOT = re.compile(
    rb"(?:\s++|<\?.*?\?>|<!--.*?-->)*+<(?:!doctype\s++)?(?:\w++:)?(\w++)", re.DOTALL | re.IGNORECASE
)
_ROOTS = {b"opml": "opml", b"html": "page", b"head": "page", b"body": "page"}
_ROOTS |= dict.fromkeys((b"rss", b"feed", b"rdf", b"channel"), "feed")
_JSON = re.compile(rb'\{\s*(?:["}]|$)|\[\s*(?:[{"\]]|$)')


def is_wanted(path: PurePath) -> bool:
    """Say whether a file in a folder or zip is data, and not hidden, a lock file or a picture."""
    # A table that cannot be read is a failure, not a note.
    return not _is_hidden(path) and path.suffix.lower() in (*KINDS, *_OTHER_TABLES)


def passed_over(label: str, paths: Iterable[PurePath]) -> list[Note]:
    """Name, in one line, the files of a folder or zip that their endings keep from being read."""
    names = sorted(str(path) for path in paths if not (_is_hidden(path) or is_wanted(path)))
    some = ", ".join(names[:_NAMED]) + f" and {len(names) - _NAMED:,} more" * (len(names) > _NAMED)
    return [Note(f"{label}: passed over, as the ending is not known: {some}")] if names else []


def _is_hidden(path: PurePath) -> bool:
    is_beside = path.name.lower().endswith(_BESIDE)
    return is_beside or any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts)


def kind_of(head: bytes, suffix: str) -> str:
    """Return a value of KINDS, or "unknown". The bytes count for more than the name."""
    if kind := next((kind for magic, kind in _MAGIC.items() if head.startswith(magic)), None):
        return kind
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise FeedtintError("an old or password-protected Office file; save it as .xlsx or CSV")
    if _BINARY.match(head):
        raise FeedtintError(f"not text; give {FORMATS}")
    # The marks of each format are ASCII, which UTF-16 and UTF-32 only pad with zeros.
    start = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    named = KINDS.get(suffix, "unknown")
    root = _ROOT.match(start)
    marked = _ROOTS.get(root[1].lower()) if root else None
    if marked == "page" and named not in ("page", "text", "unknown", "feed"):
        raise FeedtintError(f"a web page, not a {suffix} file")
    if marked:
        # XHTML is saved as .xml too, but an error page in place of a feed is far more common.
        return "feed" if (marked, named) == ("page", "feed") else marked
    if named in ("xlsx", "parquet", "zip"):
        raise FeedtintError(f"not a {suffix} file, though it is named so")
    if named == "store":
        raise FeedtintError("not a store that `feedtint collect` made, though it is named so")
    if named in ("delimited", "jsonl"):
        return named
    if _JSON.match(start):
        return "json"
    if named in ("unknown", "gzip"):
        return "feed" if start.startswith(b"<?xml") else "unknown"
    return named
