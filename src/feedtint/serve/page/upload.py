"""Reads a dropped file with the command's readers, from its bytes alone and within limits."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input, stream_chunks
from feedtint.formats.packed import unpacked
from feedtint.formats.reader import ReadOptions, source_of
from feedtint.formats.rows import Feed, Problem, Row, problem_of
from feedtint.formats.writer import as_text

LARGEST_FILE = 10_000_000
LARGEST_CONTENT = 30_000_000
MOST_ROWS = 10_000
MOST_COLUMNS = 200
MOST_FILES = 500
MOST_PARTS = 300_000
# These formats are parsed whole before their first row, so their parts are counted as they come.
_MARKS = {"feed": b"<", "json": b"{", "jsonl": b"{"}
_FIELDS = {"--text-column": "“Text column”", "--columns": "“Column names”"}


class _TooLarge(Exception):
    """Readers go on after a FeedtintError, and this must stop them."""


@dataclass
class Upload:
    rows: list[Row] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    feed: Feed | None = None
    """Set where the file is one feed, which can be written back."""


def read_upload(name: str, data: bytes, options: ReadOptions) -> Upload:
    """`name` only tells the format, and labels messages. No path is opened and no link followed."""
    upload = Upload()
    columns: set[str] = set()
    size = 0
    try:
        for one in _contents(name, data, options, upload):
            if isinstance(one, Problem):
                upload.problems.append(re.sub("|".join(_FIELDS), _as_field, one.message))
                _within(len(upload.problems), MOST_ROWS, "faults")
                continue
            upload.rows.append(one)
            columns.update(one.fields)
            # A workbook or a feed stores once what every row may repeat.
            size += len(as_text(one.fields))
            _within(len(upload.rows), MOST_ROWS, "rows")
            _within(len(columns), MOST_COLUMNS, "columns")
            _within(size, LARGEST_CONTENT, "characters")
    except _TooLarge as error:
        raise FeedtintError(f"{name}: {error}; for such a file, run `feedtint enrich`") from None
    if not upload.rows:
        raise FeedtintError("\n".join(upload.problems[:3]) or f"{name}: holds no rows")
    return upload


def _contents(
    name: str, data: bytes, options: ReadOptions, upload: Upload
) -> Iterator[Row | Problem]:
    size = inner_size = parts = 0

    def counted(chunks: Iterable[bytes], mark: bytes | None) -> Iterator[bytes]:
        nonlocal size, parts
        for chunk in chunks:
            _within(size := size + len(chunk), LARGEST_FILE, "bytes when unpacked")
            parts += chunk.count(mark) if mark else 0
            _within(parts, MOST_PARTS, "tags or objects")
            yield chunk

    try:
        whole = Input(name, name, stream_chunks(io.BytesIO(data)))
    except FeedtintError as error:
        yield problem_of(name, error)
        return
    for count, one in enumerate(unpacked(whole), 1):
        _within(count, MOST_FILES, "files")
        if isinstance(one, Problem):
            yield one
            continue
        try:
            if one.kind == "opml":
                raise FeedtintError(
                    "a list of feeds, and a dropped file never causes a fetch; "
                    "to read them here, start `feedtint serve` with --opml"
                )
            one.chunks = counted(one.chunks, _MARKS.get(one.kind))  # type: ignore[assignment]
            for more in _inner_sizes(one):
                _within(inner_size := inner_size + more, LARGEST_CONTENT, "bytes when unpacked")
            source = source_of(one, options, feed_only=False)
            upload.feed = source.feed if count == 1 else None
            for batch in source.batches:
                yield from batch
        except FeedtintError as error:
            yield problem_of(one.label, error)


def _inner_sizes(one: Input) -> Iterator[int]:
    """These formats are compressed inside, and their readers take in much at a time."""
    if one.kind == "xlsx":
        yield from (member.file_size for member in zipfile.ZipFile(one.file()).infolist())
    elif one.kind == "parquet":
        import pyarrow.parquet

        # Damage is left for the reader to name.
        with suppress(pyarrow.ArrowException, OSError, ValueError):
            file = pyarrow.parquet.ParquetFile(one.file())
            _within(file.metadata.num_rows, MOST_ROWS, "rows")
            _within(len(file.schema_arrow), MOST_COLUMNS, "columns")
            yield from (batch.nbytes for batch in file.iter_batches(4, use_threads=False))


def _within(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise _TooLarge(f"has more than the page's limit of {limit:,} {what}")


def _as_field(flag: re.Match[str]) -> str:
    """The page has a field where the command has a flag."""
    return _FIELDS[flag[0]]
