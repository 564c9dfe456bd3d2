"""Streams plain text and JSON Lines."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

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
            rows += _misread(place, line) or row_of(place, {"text": line}, line)
        yield rows


def json_rows(name: str, batches: Iterable[Lines], wanted: str | None) -> Iterator[Batch]:
    """The first row settles which column holds the text."""
    column = None
    for lines in batches:
        rows: list[Row | Problem] = []
        for number, line in lines:
            if not (line := line.strip().lstrip("\ufeff")):
                continue
            place = f"{name}, line {number}"
            try:
                fields = json.loads(line)
            except (ValueError, RecursionError) as error:
                rows.append(Problem(f"{place}: not JSON ({getattr(error, 'msg', error)})"))
                continue
            if isinstance(fields, str):
                rows += _misread(place, line) or row_of(place, {"text": fields}, fields)
            elif not isinstance(fields, dict):
                rows.append(Problem(f'{place}: not a row such as {{"text": "..."}}'))
            elif key := text_column(fields, column or wanted) or text_column(fields, wanted):
                column = column or key
                rows += _misread(place, line) or row_of(place, fields, fields[key], line)
            elif column:
                rows += [Problem(f"{place}: no column {column!r}"), Row(fields, "", line)]
            else:
                yield rows
                raise no_column(place, fields, wanted)
        yield rows


def _misread(place: str, line: str) -> list[Row | Problem]:
    if line.isascii() or not _UNDECODED.search(line):
        return []
    return [Problem(f"{place}: not in the encoding of the other lines; save the file as UTF-8")]
