"""Tables of every format."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from feedtint.errors import FeedtintError
from feedtint.formats.delimited import delimited_cells, looks_delimited
from feedtint.formats.formulas import is_guarded, restored
from feedtint.formats.header import (
    Cells,
    NoHeader,
    extent,
    find_header,
    folded,
    records_of,
    sampled,
)
from feedtint.formats.inputs import Input, opened
from feedtint.formats.json_feed import JsonFeed
from feedtint.formats.json_reader import read_json
from feedtint.formats.lines import decoded, filled, numbered_lines, peek, text_records
from feedtint.formats.packed import unpacked
from feedtint.formats.parquet_reader import parquet_records
from feedtint.formats.rows import (
    Item,
    Note,
    Problem,
    Record,
    Records,
    batched,
    problem_of,
    text_words,
)
from feedtint.formats.xlsx_reader import sheets


class Table(NamedTuple):
    header: list[str]
    """In lower case. Empty where no row has one of the header words."""
    rows: list[list[str]]
    """The rows below it that are not empty, each at least as long as the header."""


def read_table(path: str | Path, header_words: Sequence[str]) -> Table:
    """Read a small table or list whole, as strings. Any fault in it is an error."""
    words = [word.lower() for word in header_words]
    try:
        if "://" in str(path):
            raise FeedtintError("not a file; download it first")
        one, *others = _sound(unpacked(opened(str(path))))
        if others:
            raise FeedtintError("holds several files; give one")
        rows = [["" if cell is None else str(cell).strip() for cell in r] for r in _all(one, words)]
    except FeedtintError as error:
        raise FeedtintError(problem_of(str(path), error).message) from error
    index = find_header(rows, words)
    header = [] if index is None else folded(rows[index])
    body = rows if index is None else rows[index + 1 :]
    return Table(header, [row + [""] * (len(header) - len(row)) for row in body if extent(row)])


def table_records(one: Input, wanted: str | None, columns: Sequence[str] | None) -> Records:
    """Read a workbook, Parquet, CSV, or plain text, which may turn out to be CSV."""
    if one.kind == "parquet":
        return parquet_records(one)
    if one.kind == "xlsx":
        return batched(_workbook(one, wanted, columns))
    start, texts = peek(decoded(one.label, one.chunks))
    lines, words = numbered_lines(one.label, texts), text_words(wanted)
    # The CSV that feedtint writes has the mark, and is known by it even with one column.
    marked = one.head.startswith(codecs.BOM_UTF8)
    asked = columns or "text" not in words or (marked and start.split("\r")[0].lower() in words)
    if not (one.kind == "delimited" or asked or looks_delimited(start, words)):
        return text_records(one.label, filled(lines))
    width = len(columns) if columns else None
    cells = delimited_cells(one.label, chain.from_iterable(lines), words, width)
    cells = map(_restored, cells) if marked and is_guarded(start) else cells
    return batched(records_of(cells, wanted, columns, gridded=False))


def _restored(row: Cells | Problem) -> Cells | Problem:
    return Cells(row.place, list(map(restored, row.values))) if isinstance(row, Cells) else row


def _workbook(
    one: Input, wanted: str | None, columns: Sequence[str] | None
) -> Iterator[Record | Problem]:
    """Sheets of notes and totals have no text column, so that alone is no failure."""
    errors, found = [], False
    for sheet in sheets(one):
        try:
            for record in records_of(sheet, wanted, columns, gridded=True):
                found = True
                yield record
        except NoHeader as error:
            errors.append(error)
    if errors and not found:
        raise errors[0]
    yield from (Note(f"{one}. The sheet is passed over") for one in errors)


def _all(one: Input, words: Sequence[str]) -> Iterable[Sequence[Any]]:
    cells: Iterable[Cells | Problem]
    if one.kind in ("json", "jsonl", "parquet"):
        batches = parquet_records(one) if one.kind == "parquet" else read_json(one, words[0])
        if isinstance(batches, JsonFeed):
            raise FeedtintError("a feed, not a table")
        rows = [record.fields for record in _sound(chain.from_iterable(batches))]
        names = list(dict.fromkeys(chain.from_iterable(rows)))
        body = [[_joined(row.get(name)) for name in names] for row in rows]
        return body if names == ["text"] and "text" not in words else [names, *body]
    if one.kind == "xlsx":
        every = [sampled(sheet) for sheet in sheets(one)]
        headed = (c for s, c in every if find_header([r.values for r in s], words) is not None)
        cells = next(chain(headed, (c for sample, c in every if sample)), ())
    elif one.kind in ("delimited", "text", "unknown"):
        lines = chain.from_iterable(numbered_lines(one.label, decoded(one.label, one.chunks)))
        cells = delimited_cells(one.label, lines, words, guess=one.kind == "delimited")
    else:
        raise FeedtintError("not a table")
    return [row.values for row in _sound(cells)]


def _joined(value: object) -> object:
    return "|".join(map(str, value)) if isinstance(value, list) else value


def _sound(items: Iterable[Item | Problem]) -> Iterator[Item]:
    for item in items:
        if not isinstance(item, Problem):
            yield item
        elif not isinstance(item, Note):
            raise FeedtintError(item.message)
