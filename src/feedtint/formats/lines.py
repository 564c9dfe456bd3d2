"""Streams plain text and JSON Lines."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Batch, Problem, Row, no_column, row_of, text_column
from feedtint.text.decoding import encoding_of

LONGEST_LINE = 16_000_000
_SAMPLE = 64_000
_UNDECODED = re.compile("[\udc80-\udcff]")
Lines = list[tuple[int, str]]


def numbered_lines(name: str, chunks: Iterable[bytes]) -> Iterator[Lines]:
    """Yield the whole lines of each chunk as it arrives, so that a live pipe is not held up."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    count, rest = 0, ""
    for text in _decoded(name, chunks):
        *lines, rest = (rest + newlines.decode(text)).split("\n")
        yield list(enumerate(lines, count + 1))
        count += len(lines)
        if len(rest) > LONGEST_LINE:
            raise FeedtintError(
                f"{name}, line {count + 1}: longer than {LONGEST_LINE:,} characters"
            )
    if rest := rest + newlines.decode("", final=True):
        yield [(count + 1, rest.removesuffix("\n"))]


def _decoded(name: str, chunks: Iterable[bytes]) -> Iterator[str]:
    """ASCII says nothing of the encoding, so it is named at the first whole line that has more."""
    chunks, sample = iter(chunks), b""
    for chunk in chunks:
        if not sample and chunk.isascii() and b"\0" not in chunk:
            yield chunk.decode()
            continue
        sample += chunk
        if not sample.rpartition(b"\n")[0].isascii() or len(sample) > _SAMPLE:
            break
    if sample:
        try:
            yield from codecs.iterdecode(
                chain([sample], chunks), encoding_of(sample), "surrogateescape"
            )
        except UnicodeError as error:
            raise FeedtintError(f"{name}: not text ({error}); save it as UTF-8") from error


def text_rows(name: str, batches: Iterable[Lines]) -> Iterator[Batch]:
    for lines in batches:
        rows: list[Row | Problem] = []
        for number, line in lines:
            place = f"{name}, line {number}"
            problem = _misread(place, line)
            rows += [problem] if problem else row_of(place, {"text": line}, line)
        yield rows


def json_rows(name: str, batches: Iterable[Lines], wanted: str | None) -> Iterator[Batch]:
    """The first row that has a text column settles which it is."""
    column = None
    for lines in batches:
        parsed = [_parsed(f"{name}, line {number}", line) for number, line in lines]
        records = [one for one in parsed if isinstance(one, _Record)]
        column = column or next(
            filter(None, (text_column(r.fields, wanted) for r in records)), None
        )
        if records and not column:
            raise no_column(records[0].place, records[0].fields, wanted)
        rows: list[Row | Problem] = []
        for one in parsed:
            if isinstance(one, Problem):
                rows.append(one)
            elif key := text_column(one.fields, column) or text_column(one.fields, wanted):
                rows += row_of(one.place, one.fields, one.fields[key], one.json)
            else:
                rows += [
                    Problem(f"{one.place}: no column {column!r}"),
                    Row(one.fields, "", one.json, one.place),
                ]
        yield rows


class _Record(NamedTuple):
    place: str
    fields: dict[str, Any]
    json: str | None


def _parsed(place: str, line: str) -> _Record | Problem:
    line = line.strip().lstrip("\ufeff")
    if problem := _misread(place, line):
        return problem
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        return Problem(f"{place}: not JSON ({getattr(error, 'msg', error)})")
    if isinstance(value, str):
        return _Record(place, {"text": value}, None)
    if isinstance(value, dict):
        return _Record(place, value, line)
    return Problem(f'{place}: not a row such as {{"text": "..."}}')


def _misread(place: str, line: str) -> Problem | None:
    if line.isascii() or not _UNDECODED.search(line):
        return None
    return Problem(f"{place}: not in the encoding of the other lines; save the file as UTF-8")
