"""Cuts large files into pieces that give, one after another, the rows of the whole."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from feedtint.errors import FeedtintError
from feedtint.formats.header import unique_names
from feedtint.formats.inputs import file_chunks, opened
from feedtint.formats.lines import LONGEST_LINE, filled, json_records, numbered_lines
from feedtint.formats.parquet_reader import column_values, parquet_file
from feedtint.formats.reader import ReadOptions, read_all
from feedtint.formats.rows import (
    BATCH,
    Batch,
    Record,
    Records,
    Row,
    batched,
    batches_in,
    problem_of,
    rows_of,
    text_column,
)
from feedtint.text.decoding import encoding_of

SMALLEST, LARGEST = 64_000, 8_000_000
MOST_ROWS = 50_000
PER_WORKER = 4
"""With several pieces each, the workers finish at about the same time."""


class Piece(NamedTuple):
    """A whole file, or with `column` a part of one."""

    name: str
    column: str | None = None
    """The text column that the file's first rows settled."""
    start: int = 0
    stop: int = 0
    """Bytes of JSON Lines, or rows of Parquet."""
    lines_before: int | None = None
    """None for Parquet."""


def pieces_of(names: list[str], options: ReadOptions, workers: int) -> list[list[Piece]]:
    """Give each file's pieces."""
    sizes = [os.path.getsize(name) if os.path.isfile(name) else 0 for name in names]
    size = min(max(SMALLEST, sum(sizes) // (PER_WORKER * workers)), LARGEST)
    return [
        (whole > size and _cut(name, options, size)) or [Piece(name)]
        for name, whole in zip(names, sizes, strict=True)
    ]


def batches_of(piece: Piece, options: ReadOptions) -> Iterator[Batch]:
    if piece.column is None:
        yield from batches_in(read_all([piece.name], options))
        return
    is_parquet = piece.lines_before is None
    # A first record that settles the column as the file's own did, and is then left out.
    first: Records = [[Record("", {piece.column: ""})]]
    records = chain(first, _parquet_records(piece) if is_parquet else _line_records(piece))
    try:
        yield from islice(rows_of(records, options.wanted), 1, None)
    except FeedtintError as error:
        yield [problem_of(f"{piece.name}, rows {piece.start + 1} to {piece.stop}", error)]


def _cut(name: str, options: ReadOptions, size: int) -> list[Piece]:
    """Give none where the file must be read whole, which also names whatever is wrong with it."""
    with suppress(FeedtintError, OSError):
        kind = opened(name).kind
        if kind not in ("parquet", "json", "jsonl"):
            return []
        start = chain.from_iterable(islice(batches_of(Piece(name), options), BATCH))
        row = next((one for one in start if isinstance(one, Row)), None)
        if row and (column := text_column(row.fields, options.wanted)):
            if kind == "parquet":
                return _row_ranges(name, column, size)
            # Any other shape of JSON has items, not lines.
            if re.search(r", line \d+$", row.place) and _is_utf8(name):
                return _line_ranges(name, column, size)
    return []


def _is_utf8(name: str) -> bool:
    """As in the reader, the first chunk that is not plain ASCII decides."""
    telling = (chunk for chunk in file_chunks(name) if not chunk.isascii() or b"\0" in chunk)
    return not (chunk := next(telling, b"")) or encoding_of(chunk).startswith("utf-8")


def _line_ranges(name: str, column: str, size: int) -> list[Piece]:
    pieces, lines = [], 0
    with open(name, "rb") as stream:
        while block := stream.read(size):
            block += stream.readline(LONGEST_LINE - size)
            if len(block) == LONGEST_LINE:
                return []
            pieces.append(Piece(name, column, stream.tell() - len(block), stream.tell(), lines))
            lines += block.count(b"\n") + block.count(b"\r") - block.count(b"\r\n")
    return pieces


def _line_records(piece: Piece) -> Records:
    with open(piece.name, "rb") as stream:
        stream.seek(piece.start)
        text = stream.read(piece.stop - piece.start).decode(errors="surrogateescape")
    found = numbered_lines(piece.name, [text if piece.start else text.removeprefix("\ufeff")])
    lines = ((n + (piece.lines_before or 0), line) for n, line in chain.from_iterable(found))
    return json_records(piece.name, filled(batched(lines)))


def _row_ranges(name: str, column: str, size: int) -> list[Piece]:
    with parquet_file(opened(name)) as file:
        rows = file.metadata.num_rows
    step = min(rows * size // os.path.getsize(name) + 1, MOST_ROWS)
    return [Piece(name, column, start, min(start + step, rows)) for start in range(0, rows, step)]


def _parquet_records(piece: Piece) -> Iterable[list[Record]]:
    with parquet_file(opened(piece.name)) as file:
        names, end = unique_names(file.schema_arrow.names), 0
        for group in range(file.num_row_groups):
            at, end = end, end + file.metadata.row_group(group).num_rows
            if end <= piece.start:
                continue
            for batch in file.iter_batches(BATCH, [group], use_threads=False):
                first = max(at, piece.start)
                some, at = batch[first - at : piece.stop - at], at + len(batch)
                rows = zip(*map(column_values, some.columns), strict=True)
                yield [
                    Record(f"{piece.name}, row {number}", dict(zip(names, row, strict=True)))
                    for number, row in enumerate(rows, first + 1)
                ]
                if at >= piece.stop:
                    return
