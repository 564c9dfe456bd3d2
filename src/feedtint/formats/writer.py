"""What all writers share: rows as JSON, safe text, and files that appear whole or not at all."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from feedtint.formats.rows import Row

Tinted = Sequence[tuple[Row, dict[str, Any]]]
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# What XML forbids, and the marks that would turn the rest of a page right to left.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff]")
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


@dataclass(frozen=True)
class Style:
    shown: str = "text"
    """The key of the tint whose text a feed, a digest or the terminal shows."""
    title: str | None = None
    """The heading of a digest, a new feed or the terminal's table."""
    verbatim: bool = False
    """Leave a CSV or TSV cell as it is, even where a spreadsheet would take it for a formula."""


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only when all is written."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = Path(os.path.realpath(path))
    partial = path.with_name(f".feedtint-{os.urandom(6).hex()}.partial")
    try:
        with partial.open("xb") as stream:
            if path.exists():
                shutil.copymode(path, partial)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def whole_tint(row: Row, tint: dict[str, Any]) -> dict[str, Any]:
    """Add to the row's earlier tint, so that commands can be chained."""
    earlier = row.fields.get("tint")
    if not isinstance(earlier, dict):
        return tint
    stale = "explanation" if "emoji" in tint else None
    return {key: value for key, value in earlier.items() if key != stale} | tint


def json_line(row: Row, tint: dict[str, Any]) -> str:
    if not tint:
        return row.json or _encode(row.fields)
    if "tint" not in row.fields:
        if row.json and row.fields:
            return f'{row.json[:-1]}, "tint": {_encode(tint)}}}'
    elif not isinstance(earlier := row.fields["tint"], dict):
        return _encode(row.fields | {"tint": tint, "own_tint": earlier})
    elif row.json and row.json.endswith(end := f', "tint": {_encode(earlier)}}}'):
        return f'{row.json.removesuffix(end)}, "tint": {_encode(whole_tint(row, tint))}}}'
    return _encode(row.fields | {"tint": whole_tint(row, tint)})


def as_text(value: object) -> str:
    return value if isinstance(value, str) else _encode(value)


def storable(text: str) -> str:
    """Spell out half of a surrogate pair, which no encoding holds."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def encoded(lines: list[str]) -> bytes:
    """Half of a surrogate pair is written as its JSON escape."""
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def for_terminal(text: str) -> str:
    """Keep a feed's text from moving the cursor or sending the terminal commands."""
    return _CONTROL.sub(" ", text)
