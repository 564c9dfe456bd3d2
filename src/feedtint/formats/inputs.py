"""The bytes behind a name: a file, the files of a folder, standard input or an address."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cached_property
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, cast

from feedtint.errors import FeedtintError
from feedtint.formats.kinds import CONTENT_TYPES, KINDS, is_wanted, kind_of, passed_over
from feedtint.formats.rows import Origin, Problem

CHUNK = 256 * 1024
LARGEST_DOCUMENT = 64_000_000


class Input:
    def __init__(
        self,
        label: str,
        name: str,
        chunks: Iterator[bytes],
        origin: Origin | None = None,
        path: Path | None = None,
    ) -> None:
        self.label, self.name, self.origin = label, name, origin
        self.suffix = PurePosixPath(name).suffix.lower()
        self._path = path
        self.head = _head(chunks)
        self.chunks = chain([self.head], chunks)
        self.kind = kind_of(self.head, self.suffix)

    @cached_property
    def data(self) -> bytes:
        return whole(self.chunks)

    def file(self) -> Path | io.BytesIO:
        """For the formats that are not read from front to back."""
        return self._path or io.BytesIO(self.data)

    @property
    def size(self) -> int:
        return self._path.stat().st_size if self._path else len(self.data)


def is_url(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


def label_of(name: str) -> str:
    """Messages end up in logs, so a password in an address is left out."""
    return "standard input" if name == "-" else re.sub(r"(?<=://)[^/]*@", "", name, count=1)


def opened(name: str, timeout: float = 0) -> Input:
    if "://" in name:
        return downloaded(name, timeout, None)
    path = Path(name) if name != "-" and os.path.isfile(name) else None
    return Input(label_of(name), name, file_chunks(name), path=path)


def downloaded(link: str, timeout: float, found_in: Origin | None) -> Input:
    """Fetch a link. This never opens a file, so it is the only way to follow one."""
    from feedtint.formats.fetch import fetch

    with fetch(link, timeout, found_in) as (origin, content_type, chunks):
        data = whole(chunks)
    name = PurePosixPath(re.split("[?#]", origin.url)[0].partition("://")[2].partition("/")[2])
    known = name.name if name.suffix.lower() in KINDS else ""
    return Input(
        label_of(link),
        known or "download" + CONTENT_TYPES.get(content_type, ""),
        (data[start : start + CHUNK] for start in range(0, len(data), CHUNK)),
        origin,
    )


def names_in(name: str) -> list[str | Problem]:
    """Replace a folder by the files in it that are worth reading, at any depth, in order."""
    if name == "-" or not os.path.isdir(name):
        return [name]
    errors: list[OSError] = []
    files = []
    for folder, folders, names in os.walk(name, onerror=errors.append):
        # A browser saves a page's frames and pictures beside it.
        parts = {f"{Path(one).stem}_files" for one in names if one.endswith((".html", ".htm"))}
        folders[:] = [one for one in folders if one not in parts and not one.startswith(".")]
        files += [Path(folder, one) for one in names]
    found: list[str | Problem] = [
        str(one)
        for one in sorted(files)
        if is_wanted(one.relative_to(name)) and (one.is_file() or not one.exists())
    ]
    found += [Problem(f"{error.filename}: {error.strerror}") for error in errors]
    found = found or [Problem(f"{name}: holds no file that feedtint reads")]
    return [*found, *passed_over(name, (one.relative_to(name) for one in files))]


def file_chunks(name: str) -> Iterator[bytes]:
    if name == "-" and not sys.stdin:
        raise FeedtintError("is closed")
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else open(name, "rb") as stream:
            yield from stream_chunks(stream)
    except OSError as error:
        raise FeedtintError(error.strerror) from error


def stream_chunks(stream: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    while chunk := cast(io.BufferedIOBase, stream).read1(CHUNK):
        yield chunk


def whole(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        check_size(len(data))
    return bytes(data)


def check_size(size: int) -> None:
    if size > LARGEST_DOCUMENT:
        raise FeedtintError(f"larger than the limit of {LARGEST_DOCUMENT // 10**6} MB")


def _head(chunks: Iterator[bytes]) -> bytes:
    """Read on until the first line that has something in it is whole; in markup, a full chunk."""
    head = b""
    for chunk in chunks:
        head += chunk
        start = head.lstrip()
        if len(head) >= CHUNK or (b"\n" in start and not start.startswith((b"<?", b"<!"))):
            break
    return head
