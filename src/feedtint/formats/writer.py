"""Writes tinted rows, and files that appear whole or not at all."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from feedtint.formats.rows import Row

Tinted = Sequence[tuple[Row, dict[str, Any]]]
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_encode = json.JSONEncoder(ensure_ascii=False).encode


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Write beside the file, and take its place only when all is written."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    path = path.resolve()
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


def json_line(row: Row, tint: dict[str, Any]) -> str:
    if not tint:
        return row.json or _encode(row.fields)
    if row.json and row.fields and "tint" not in row.fields:
        return f'{row.json[:-1]}, "tint": {_encode(tint)}}}'
    return _encode(row.fields | {"tint": tint})


def encoded(lines: list[str]) -> bytes:
    """Half of a surrogate pair is written as its JSON escape."""
    return "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")


def for_terminal(text: str) -> str:
    """Keep a feed's text from moving the cursor or sending the terminal commands."""
    return _CONTROL.sub(" ", text)
