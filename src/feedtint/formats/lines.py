"""Streams plain text and JSON Lines."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Problem, Record, Records
from feedtint.text.decoding import encoding_of

LONGEST_LINE = 16_000_000
DEEPEST = 200
TOO_DEEP = f"nested more than {DEEPEST} deep"
_SAMPLE = 64_000
_PEEK = 1_000_000
_UNDECODED = re.compile("[\udc80-\udcff]")
Lines = list[tuple[int, str]]


def numbered_lines(name: str, texts: Iterable[str]) -> Iterator[Lines]:
    """Yield the whole lines of each chunk as it arrives, so that a live pipe is not held up."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    count, rest = 0, ""
    for text in texts:
        *lines, rest = (rest + newlines.decode(text)).split("\n")
        if lines and len(lines[0]) > LONGEST_LINE:
            rest, lines = lines[0], []
        yield list(enumerate(lines, count + 1))
        count += len(lines)
        if len(rest) > LONGEST_LINE:
            raise FeedtintError(
                f"{name}, line {count + 1}: longer than {LONGEST_LINE:,} characters"
            )
    if rest := rest + newlines.decode("", final=True):
        yield [(count + 1, rest.removesuffix("\n"))]


def decoded(name: str, chunks: Iterable[bytes]) -> Iterator[str]:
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


def peek(texts: Iterator[str]) -> tuple[str, Iterator[str]]:
    """Return the start of the text, with its first line if that is not huge, and all of it."""
    start = ""
    for text in texts:
        start += text
        if "\n" in start.lstrip() or len(start) > _PEEK:
            break
    return start, chain([start], texts)


def filled(batches: Iterable[Lines]) -> Iterator[Lines]:
    return ([(number, line) for number, line in lines if line.strip()] for lines in batches)


def text_records(name: str, batches: Iterable[Lines]) -> Records:
    for lines in batches:
        records: list[Record | Problem] = []
        for number, line in lines:
            place = f"{name}, line {number}"
            records.append(misread(place, line) or Record(place, {"text": line}))
        yield records


def json_records(name: str, batches: Iterable[Lines]) -> Records:
    for lines in batches:
        yield [_parsed(f"{name}, line {number}", line) for number, line in lines]


def record_of(place: str, value: object, written: str | None = None) -> Record | Problem:
    if isinstance(value, str):
        return Record(place, {"text": value})
    if not isinstance(value, dict):
        return Problem(f'{place}: not a row such as {{"text": "..."}}')
    if (written is None or len(written) > 2 * DEEPEST) and is_too_deep(value):
        return Problem(f"{place}: {TOO_DEEP}")
    return Record(place, value, written)


def is_too_deep(value: dict[str, Any]) -> bool:
    """Python's own limit depends on the caller, so what was read might not be written."""
    level: list[Any] = [value]
    for _ in range(DEEPEST):
        inside = chain.from_iterable(one.values() if type(one) is dict else one for one in level)
        if not (level := [one for one in inside if type(one) in (dict, list)]):
            return False
    return True


def misread(place: str, line: str) -> Problem | None:
    if line.isascii() or not _UNDECODED.search(line):
        return None
    return Problem(f"{place}: not in the encoding of the other lines; save the file as UTF-8")


def _parsed(place: str, line: str) -> Record | Problem:
    line = line.strip().lstrip("\ufeff")
    try:
        return misread(place, line) or record_of(place, json.loads(line), line)
    except RecursionError:
        return Problem(f"{place}: {TOO_DEEP}")
    except ValueError as error:
        return Problem(f"{place}: not JSON ({getattr(error, 'msg', error)})")
