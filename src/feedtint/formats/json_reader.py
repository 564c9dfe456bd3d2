"""JSON in any usual shape: lines, a list of rows, a list inside an object, columns, or a feed."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input, check_size
from feedtint.formats.json_feed import JsonFeed, is_feed
from feedtint.formats.lines import (
    TOO_DEEP,
    decoded,
    filled,
    is_too_deep,
    json_records,
    misread,
    numbered_lines,
    peek,
    record_of,
)
from feedtint.formats.rows import Problem, Record, Records, batched, text_column

_LISTS = ("items", "data", "rows", "records", "results", "articles", "posts", "tweets", "entries")
_BETWEEN = re.compile(r"[\s,]*")
_BREAK = re.compile(r"[\r\n]\s*")
_decode = json.JSONDecoder().raw_decode


def read_json(one: Input, wanted: str | None) -> Records | JsonFeed:
    start, texts = peek(decoded(one.label, one.chunks))
    line = start.lstrip().partition("\n")[0].partition("\r")[0]
    if not line or _is_row(line, wanted) or (one.kind == "jsonl" and not line.startswith("[")):
        return json_records(one.label, filled(numbered_lines(one.label, texts)))
    parts, size = [], 0
    for part in texts:
        parts.append(part)
        size += len(part)
        check_size(size)
    text = "".join(parts)
    if text.lstrip().startswith("{"):
        document, end = _value(one.label, text, text.index("{"))
        if not text[end:].strip():
            if problem := misread(one.label, text):
                raise FeedtintError(problem.message)
            if is_feed(document):
                if is_too_deep(document):
                    raise FeedtintError(TOO_DEEP)
                return JsonFeed(document)
            if (rows := _rows_in(document, wanted)) is not None:
                places = enumerate(rows, 1)
                return batched(record_of(f"{one.label}, item {n}", row) for n, row in places)
    return batched(_sequence(one.label, text))


def _is_row(line: str, wanted: str | None) -> bool:
    with suppress(ValueError, RecursionError):
        row = json.loads(line)
        return isinstance(row, dict) and not is_feed(row) and _rows_in(row, wanted) is None
    return False


def _rows_in(document: dict[str, Any], wanted: str | None) -> list[Any] | None:
    """Return the rows that an object holds, or None where it is itself a row."""
    column = text_column(document, wanted)
    values = list(document.values())
    if column and all(isinstance(value, dict) for value in values):
        keys = dict.fromkeys(chain.from_iterable(values))
        if all(value.keys() == keys.keys() for value in values):
            return [{name: cells[key] for name, cells in document.items()} for key in keys]
    if column and all(isinstance(v, list) and len(v) == len(values[0]) for v in values):
        return [dict(zip(document, cells, strict=True)) for cells in zip(*values, strict=True)]
    names, data = document.get("columns"), document.get("data")
    if isinstance(names, list) and isinstance(data, list) and not column:
        return [
            dict(zip(map(str, names), row, strict=True))
            if isinstance(row, list) and len(row) == len(names)
            else row
            for row in data
        ]
    lists = {name: value for name, value in document.items() if isinstance(value, list)}
    found = [
        rows
        for name, rows in lists.items()
        if (name in _LISTS or not column)
        and any(isinstance(row, dict) and text_column(row, wanted) for row in rows[:1])
    ]
    if not found and not column:
        found = [rows for name, rows in lists.items() if name in _LISTS]
    return found[0] if len(found) == 1 else None


def _sequence(label: str, text: str) -> Iterator[Record | Problem]:
    """Take values one at a time, in a list or not, so that a fault costs only what follows it."""
    position, counted, line, in_list = 0, 0, 1, False
    for number in range(1, len(text) + 2):
        position = _skip(text, position)
        while text.startswith("]" if in_list else "[", position):
            position, in_list = _skip(text, position + 1), not in_list
        if position == len(text) and not in_list:
            return
        value, end = _value(label, text, position)
        line, counted = line + text.count("\n", counted, position), position
        place, written = f"{label}, line {line}, item {number}", text[position:end]
        yield misread(place, written) or record_of(place, value, _BREAK.sub(" ", written))
        position = end


def _skip(text: str, position: int) -> int:
    found = _BETWEEN.match(text, position)
    return found.end() if found else position


def _value(label: str, text: str, position: int) -> tuple[Any, int]:
    try:
        return _decode(text, position)
    except json.JSONDecodeError as error:
        raise FeedtintError(
            f"{label}, line {error.lineno}: not JSON from here on ({error.msg})"
        ) from error
    except RecursionError as error:
        raise FeedtintError(TOO_DEEP) from error
    except ValueError as error:
        raise FeedtintError(f"not JSON ({error})") from error
