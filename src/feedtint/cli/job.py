"""The shell of every command that takes rows: flags, reading, writing and the exit status.

def add_arguments(parser):
    add_job_flags(parser)

def run(arguments):
    def step(batches):
        for rows in batches:
            yield [(row, {"clean": clean(row.text)}) for row in rows]

    return Job(arguments).run(step, shown="clean")
"""

import argparse
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from feedtint.cli.outcome import FAILED, Outcome, complain
from feedtint.formats.output import FORMATS, Output
from feedtint.formats.pages import fetched
from feedtint.formats.reader import TIMEOUT, ReadOptions, read_all
from feedtint.formats.rows import Batch, Problem, Row, Source, batches_in
from feedtint.formats.writer import Style, Tinted

Step = Callable[[Iterator[list[Row]]], Iterable[Tinted]]
"""From batches of rows to batches of (row, tint). It may drop rows, or read them all first.

A row with an empty tint is written as it came.
"""


def add_reading_flags(parser: argparse.ArgumentParser, metavar: str = "INPUT") -> None:
    parser.add_argument("inputs", nargs="+", metavar=metavar, help="a file, folder, URL or -")
    add = parser.add_argument_group("reading").add_argument
    add("--text-column", metavar="NAME", help="(default: text, title, headline or tweet)")
    add("--columns", type=name_list, metavar="A,B,...", help="the names for a table with no header")
    add("--fetch-column", metavar="NAME", help="read the article behind each row's link")
    add(
        "--timeout",
        type=_seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"how long a server may stay silent (default: {TIMEOUT:g})",
    )


def read_options(arguments: argparse.Namespace, fetch_later: bool = False) -> ReadOptions:
    columns = (arguments.text_column, arguments.columns, arguments.fetch_column)
    return ReadOptions(*columns, arguments.timeout, fetch_later)


def add_job_flags(parser: argparse.ArgumentParser) -> None:
    add_reading_flags(parser)
    add = parser.add_argument_group("writing").add_argument
    add(
        "-o",
        "--output",
        metavar="OUT",
        default="-",
        help="a file, whose ending names the format (default: standard output)",
    )
    add("--format", type=str.lower, choices=FORMATS, metavar="NAME", help=", ".join(FORMATS))
    add("--title", metavar="TEXT", help="the heading of a digest or a new feed")
    add("--verbatim", action="store_true", help="in CSV, put no ' before what looks like a formula")


class Job:
    def __init__(
        self,
        arguments: argparse.Namespace,
        *,
        also_read: Sequence[str] = (),
        fetch_later: bool = False,
    ) -> None:
        """Refuse a bad output before any work. `also_read` names more inputs to protect.

        With `fetch_later`, the step gets the links of --fetch-column, and calls `fetch` itself.
        """
        self.outcome = Outcome()
        self.output = Output(arguments.output, arguments.format, [*arguments.inputs, *also_read])
        self.on_screen = self.output.format == "terminal"
        self._arguments = arguments
        self._options = read_options(arguments, fetch_later)

    def read(self, names: Sequence[str]) -> Iterator[list[Row]]:
        """Give the rows of other inputs, read with the same flags."""
        return self.outcome.usable(batches_in(read_all(names, self._options)))

    def fetch(self, rows: list[Row]) -> list[Row]:
        """Give every row, with its link's article or, where that failed, with no text."""
        return list(
            chain.from_iterable(self.outcome.usable(fetched([rows], self._options.timeout)))
        )

    def run(
        self,
        step: Step,
        *,
        shown: str = "text",
        header: str | None = None,
        delivered: Callable[[int], None] | None = None,
    ) -> int:
        """Return the exit status. Feeds, digests and the terminal show the tint's key `shown`.

        `delivered` is told how many more rows have arrived. With it, a row that failed is left
        out, so that it can come whole another time.
        """
        arguments = self._arguments
        style = Style(shown, header if self.on_screen else arguments.title, arguments.verbatim)
        sources = read_all(arguments.inputs, self._options)
        ahead = list(islice(sources, 1))
        feed = ahead[0].feed if ahead and len(arguments.inputs) == 1 else None
        original = None
        if feed and self.output.keeps(feed):
            whole = list(ahead[0].batches)
            ahead = [Source(ahead[0].name, whole), *islice(sources, 1)]
            if len(ahead) == 1:
                original = feed, [row for batch in whole for row in batch if isinstance(row, Row)]
        batches = batches_in(chain(ahead, sources))
        batches = _without_failed(batches) if delivered else batches
        tinted = step(self.outcome.counted(batches, on_screen=self.on_screen))
        try:
            self.output.write(self._unless_failed(tinted), style, original, delivered)
        except _NothingRead:
            if self.output.path:
                complain(f"no row was read, so {self.output.path} is not written")
        return self.outcome.status

    def _unless_failed(self, batches: Iterable[Tinted]) -> Iterator[Tinted]:
        yield from batches
        if self.outcome.status == FAILED:
            raise _NothingRead


class _NothingRead(Exception):
    pass


def _without_failed(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Readers name a row that failed, and then give it without its text."""
    last = ""
    for batch in batches:
        kept: list[Row | Problem] = []
        for one in batch:
            if isinstance(one, Problem):
                last = one.message
            elif not one.text and last.startswith(f"{one.place}:"):
                continue
            kept.append(one)
        yield kept


def name_list(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return min(float(text), 86_400)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
