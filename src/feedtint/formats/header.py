"""Finds a table's header and names the cells of its rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Problem, Record, no_column, text_column, text_words

SAMPLE = 50
"""The header is looked for in this many rows."""
MOST_COLUMNS = 16_384
_FENCE = "```"
"""Ends a table that was copied from Markdown or a chat."""


class Cells(NamedTuple):
    place: str
    values: Sequence[Any]


class NoHeader(FeedtintError):
    pass


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def extent(values: Sequence[Any]) -> int:
    """Count the cells up to the last that has something in it."""
    return next((n for n in range(len(values), 0, -1) if not is_blank(values[n - 1])), 0)


def folded(values: Sequence[Any]) -> list[str]:
    return ["" if one is None else str(one).strip().lower() for one in values[: extent(values)]]


def find_header(rows: Sequence[Sequence[Any]], words: Sequence[str]) -> int | None:
    """Find the row that has one of the words, with nothing above it but a title and notes.

    A row under one as full as itself is data, even if a cell of it says "text".
    """
    found, fullest, apart = [], 0, True
    for index, row in enumerate(rows):
        cells = folded(row)
        count = sum(map(bool, cells))
        if (apart or fullest < max(count, 2)) and any(word in cells for word in words):
            found.append(index)
        fullest, apart = max(fullest, count), not count
    usual = _usual_extent(rows)
    return next((n for n in found if extent(rows[n]) >= usual), found[0] if found else None)


def sampled(rows: Iterable[Cells | Problem]) -> tuple[list[Cells], Iterator[Cells | Problem]]:
    """Return the first rows, and all of them."""
    rows = iter(rows)
    start = list(islice(rows, SAMPLE))
    return [one for one in start if isinstance(one, Cells)], chain(start, rows)


def records_of(
    rows: Iterable[Cells | Problem],
    wanted: str | None,
    columns: Sequence[str] | None,
    *,
    gridded: bool,
) -> Iterator[Record | Problem]:
    """In a grid a cell cannot slip into the wrong column; between separators it can."""
    sample, rows = sampled(rows)
    values = [one.values for one in sample]
    if not any(map(extent, values)):
        if not any(isinstance(one, Problem) or extent(one.values) for one in rows):
            return
        raise FeedtintError(f"nothing could be read in the first {SAMPLE} rows")
    header: Sequence[Any]
    if columns:
        header, start = columns, 0
        if (usual := _usual_extent(values)) > len(columns):
            raise FeedtintError(f"the rows have {usual} cells, but --columns names {len(columns)}")
    elif (index := find_header(values, text_words(wanted))) is not None:
        header, start = values[index], index + 1
    else:
        place, first = next(one for one in sample if extent(one.values) >= _usual_extent(values))
        error = no_column(place, unique_names(first[: extent(first)]), wanted)
        raise NoHeader(f"{error}; if there is no header, name the columns with --columns")
    if len(header) > MOST_COLUMNS:
        raise FeedtintError(f"more than {MOST_COLUMNS:,} columns")
    for _ in islice((one for one in rows if isinstance(one, Cells)), start):
        pass
    yield from _named(rows, header, values[start:], wanted, gridded)


def _named(
    rows: Iterator[Cells | Problem],
    header: Sequence[Any],
    sample: Sequence[Sequence[Any]],
    wanted: str | None,
    gridded: bool,
) -> Iterator[Record | Problem]:
    names, again, width = unique_names(header), folded(header), len(header)
    # Spreadsheets save empty margins; a column with no name is kept where it holds something.
    margins = [
        name
        for n, name in enumerate(names)
        if is_blank(header[n]) and all(is_blank(row[n]) for row in sample if n < len(row))
    ]
    column = text_column(dict.fromkeys(names), wanted)
    at = names.index(column) if column else 0
    word, first = folded([header[at]]), True
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        place, values = row
        text = values[at] if at < len(values) else None
        if is_blank(text) and not extent(values):
            continue
        if len(values) == 1 and values[0] == _FENCE:
            continue
        if len(values) > MOST_COLUMNS:
            yield Problem(f"{place}: has more than {MOST_COLUMNS:,} cells, and is left out")
            continue
        # Joined files repeat their header.
        repeated = isinstance(text, str) and len(text) < 100 and [text.strip().lower()] == word
        if repeated and (first or len(again) > 1) and folded(values) == again:
            continue
        first = False
        fields = dict(zip(names, values, strict=False))
        if len(values) < width:
            fields |= dict.fromkeys(names[len(values) :], None if gridded else "")
            if at >= len(values) and not gridded:
                yield Problem(f"{place}: has {len(values)} of {width} cells, and no text")
        elif len(values) > width and (count := extent(values)) > width:
            more = unique_names([*header, *[None] * (count - width)])[width:]
            cells = zip(more, values[width:], strict=False)
            fields |= {name: value for name, value in cells if not is_blank(value)}
            if not gridded:
                yield Problem(f"{place}: has {count} cells, not {width}; is a text not in quotes?")
                yield Record(place, fields, usable=False)
                continue
        for name in margins:
            if is_blank(fields[name]):
                del fields[name]
        yield Record(place, fields)


def unique_names(header: Sequence[Any]) -> list[str]:
    """Give every column its own name: a second `note` is `note_2`, a nameless third `column_3`."""
    given = ["" if cell is None else str(cell).strip() for cell in header]
    taken, counts, names = set(given), Counter[str](), []
    for number, cell in enumerate(given, 1):
        name = stem = cell or f"column_{number}"
        counts[stem] += 1
        if counts[stem] > 1 or (not cell and stem in taken):
            counts[stem] = max(counts[stem], 2)
            while (name := f"{stem}_{counts[stem]}") in taken:
                counts[stem] += 1
        taken.add(name)
        names.append(name)
    return names


def _usual_extent(rows: Sequence[Sequence[Any]]) -> int:
    counts = Counter(filter(None, map(extent, rows)))
    return max(counts, key=lambda size: (counts[size], size), default=0)
