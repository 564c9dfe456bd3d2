"""Splits CSV and TSV into cells, whichever separator they have."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from feedtint.formats.header import SAMPLE, Cells, extent, find_header
from feedtint.formats.lines import LONGEST_LINE, misread
from feedtint.formats.rows import Problem

SEPARATORS = "\t;|,"
"""The less likely a mark is inside a text, the earlier."""
_NONE = "\x1f"
"""The separator of a table with one column, whose commas belong to the text."""
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_SAMPLE_LINES = 400
Line = tuple[int, str]


def delimited_cells(
    label: str,
    lines: Iterable[Line],
    words: Sequence[str],
    width: int | None = None,
    *,
    guess: bool = True,
) -> Iterator[Cells | Problem]:
    """`words` are those that mark the header; `width` is the number of columns, if known.

    Without `guess`, lines are split only if there is a header.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    lines = iter(lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    declared = _DECLARED.fullmatch(sample[0][1]) if sample else None
    if declared:
        del sample[0]
    marks = declared[1] if declared and declared[1] in SEPARATORS else SEPARATORS
    separator, header = _separator(sample, words, width, marks)
    if not (header or guess):
        separator = _NONE
    spaced = separator != "\t" and len(header) > 1 and all(c.startswith(" ") for c in header[1:])
    return _split(label, chain(sample, lines), separator, width or len(header), spaced)


def looks_delimited(start: str, words: Sequence[str]) -> bool:
    """Tell a table that has no telling name from lines such as "Call, text, or write"."""
    lines = list(enumerate(start.splitlines()[:_SAMPLE_LINES]))
    for separator in SEPARATORS:
        rows = _trial(lines, separator)
        if (index := find_header(rows[:10], words)) is not None:
            header = rows[index]
            below = [len(row) for row in rows[index + 1 :] if extent(row)][:1]
            tight = not any(cell.startswith(" ") for cell in header)
            if len(header) > 1 and tight and below in ([], [len(header)]):
                return True
    return False


def _separator(
    sample: Sequence[Line], words: Sequence[str], width: int | None, marks: str
) -> tuple[str, Sequence[str]]:
    """The header shows the separator. With none, it is the one that splits most rows alike."""
    if width == 1:
        return _NONE, ()
    trials = {mark: _trial(sample, mark) for mark in marks}
    headers = [
        (len(rows[index]) == 1, index, mark)
        for mark, rows in trials.items()
        if not width and (index := find_header(rows, words)) is not None
    ]
    if headers:
        alone, index, mark = min(headers)
        return _NONE if alone else mark, trials[mark][index]

    def alike(mark: str) -> tuple[int, bool]:
        counts = Counter(len(row) for row in trials[mark] if len(row) > 1)
        most = max(counts.values(), default=0)
        return most, counts[width or 0] == most

    best = max(marks, key=alike)
    return best if width or 2 * alike(best)[0] > sum(map(bool, trials[best])) else _NONE, ()


def _trial(sample: Sequence[Line], separator: str) -> list[Sequence[str]]:
    rows = (one for one in _split("", sample, separator, 0, False) if isinstance(one, Cells))
    return [one.values for one in islice(rows, SAMPLE)]


def _split(
    label: str, lines: Iterable[Line], separator: str, width: int, spaced: bool
) -> Iterator[Cells | Problem]:
    """A stray quote never swallows the rows after it: they are read again, one a line."""
    lines = iter(lines)
    taken: list[Line] = []

    def parsed(texts: Iterable[str]) -> Iterator[list[str]]:
        return csv.reader(texts, delimiter=separator, skipinitialspace=spaced, strict=True)

    def noted(source: Iterable[Line]) -> Iterator[str]:
        for line in source:
            taken.append(line)
            yield line[1] + "\n"

    def alone(number: int, line: str) -> Iterator[Cells | Problem]:
        place = f"{label}, line {number}"
        try:
            cells = next(parsed([line]))
        except csv.Error:
            cells = line.split(separator)
            # TSV is often written with no quoting at all.
            if separator != "\t" and line.count('"') % 2:
                yield Problem(f"{place}: a quote is not closed; it is kept as text")
        yield misread(place, line) or Cells(place, cells)

    again: list[Line] = []
    while True:
        try:
            for cells in parsed(noted(chain(again, lines))):
                place, text = f"{label}, line {taken[0][0]}", taken[0][1]
                if len(taken) == 1:
                    yield misread(place, text) or Cells(place, cells)
                elif separator == "\t" and all(t.count("\t") == width - 1 > 0 for _, t in taken):
                    yield from chain.from_iterable(alone(*line) for line in taken)
                else:
                    yield misread(place, "".join(cells)) or Cells(place, cells)
                taken.clear()
            return
        except csv.Error:
            # The line where it failed may open a sound row of several lines.
            again = [taken.pop()] if len(taken) > 1 else []
            yield from chain.from_iterable(alone(*line) for line in taken)
            taken.clear()
