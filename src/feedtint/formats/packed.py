"""Opens gzip and zip, within a limit on all that one input may unpack to."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input, stream_chunks
from feedtint.formats.kinds import is_wanted, passed_over
from feedtint.formats.parquet_reader import unpacked_sizes
from feedtint.formats.rows import Problem, problem_of

ALWAYS_ALLOWED = 256_000_000
GREATEST_RATIO = 100
DEEPEST = 3
_DAMAGE = (OSError, EOFError, NotImplementedError, UnicodeError, zlib.error, zipfile.BadZipFile)


class _Allowance:
    def __init__(self, packed_size: int) -> None:
        self._limit = self._left = max(ALWAYS_ALLOWED, GREATEST_RATIO * packed_size)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise FeedtintError(f"unpacks to more than the limit of {self._limit // 10**6:,} MB")


def unpacked(one: Input) -> Iterator[Input | Problem]:
    """Yield the files inside, or the input itself where it is not packed."""
    try:
        if one.kind in ("gzip", "zip", "parquet"):
            yield from _inside(one, _Allowance(one.size), 0)
        else:
            yield one
    except FeedtintError as error:
        yield problem_of(one.label, error)


def _inside(one: Input, allowance: _Allowance, depth: int) -> Iterator[Input | Problem]:
    if one.kind == "parquet":
        for size in unpacked_sizes(one):
            allowance.spend(size)
    if one.kind not in ("gzip", "zip"):
        yield one
    elif depth >= DEEPEST:
        raise FeedtintError(f"packed more than {DEEPEST} deep")
    elif one.kind == "zip":
        yield from _members(one, allowance, depth)
    else:
        chunks = partial(_chunks, lambda: gzip.open(one.file()))  # noqa: SIM115
        # gzip does not state its size. Counting first refuses a bomb before any row is worked on.
        for size in _sizes(chunks()):
            allowance.spend(size)
        name = one.name[:-3] if one.suffix == ".gz" else one.name
        yield from _inside(Input(one.label, name, chunks(), one.origin), allowance, depth + 1)


def _members(one: Input, allowance: _Allowance, depth: int) -> Iterator[Input | Problem]:
    try:
        archive = zipfile.ZipFile(one.file())
    except (*_DAMAGE, ValueError) as error:
        raise FeedtintError(f"damaged or cut short ({error})") from error
    names = archive.namelist()
    if "mimetype" in names or "[Content_Types].xml" in names:
        if "xl/workbook.xml" not in names:
            raise FeedtintError("an office document but not xlsx; save it as .xlsx or CSV")
        allowance.spend(sum(member.file_size for member in archive.infolist()))
        one.kind = "xlsx"
        yield one
        return
    yield from passed_over(one.label, (PurePosixPath(n) for n in names if not n.endswith("/")))
    members = [m for m in archive.infolist() if is_wanted(PurePosixPath(m.filename))]
    if not members:
        raise FeedtintError("holds no file that feedtint reads")
    # zipfile stops at the stated size.
    allowance.spend(sum(member.file_size for member in members))
    for member in sorted(members, key=lambda member: member.filename):
        label = f"{one.label}/{member.filename}"
        try:
            if member.flag_bits & 1:
                raise FeedtintError("protected by a password; unpack it first")
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                # zipfile unpacks the other methods without a bound.
                raise FeedtintError("not compressed with deflate; unpack it first")
            chunks = _chunks(partial(archive.open, member))
            yield from _inside(
                Input(label, member.filename, chunks, one.origin), allowance, depth + 1
            )
        except FeedtintError as error:
            yield problem_of(label, error)


def _chunks(open_stream: Callable[[], IO[bytes] | io.BufferedIOBase]) -> Iterator[bytes]:
    try:
        with open_stream() as stream:
            yield from stream_chunks(stream)
    except _DAMAGE as error:
        raise FeedtintError(f"damaged or cut short ({error})") from error


def _sizes(chunks: Iterator[bytes]) -> Iterator[int]:
    """Damage is left for the reading to find, which keeps the rows before it."""
    with suppress(FeedtintError):
        yield from map(len, chunks)
