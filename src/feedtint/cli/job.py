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
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import chain
from pathlib import Path

from feedtint.cli.outcome import FAILED, Outcome
from feedtint.errors import FeedtintError
from feedtint.formats.output import FORMATS, Style, check_output, format_of, write, writer_of
from feedtint.formats.reader import TIMEOUT, ReadOptions, read_all
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted, whole_file

Step = Callable[[Iterator[list[Row]]], Iterable[Tinted]]
"""From batches of rows to batches of (row, tint). It may drop rows, or read them all first.

A row with an empty tint is written as it came.
"""


def add_job_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, folder, URL or -")
    add = parser.add_argument_group("reading").add_argument
    add("--text-column", metavar="NAME", help="(default: text, title, headline or tweet)")
    add("--columns", type=_names, metavar="A,B,...", help="the names for a table with no header")
    add("--fetch-column", metavar="NAME", help="read the article behind each row's link")
    add(
        "--timeout",
        type=_seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"how long a server may stay silent (default: {TIMEOUT:g})",
    )
    add = parser.add_argument_group("writing").add_argument
    add(
        "-o",
        "--output",
        metavar="OUT",
        default="-",
        help="a file, whose ending names the format (default: standard output)",
    )
    add("--format", type=str.lower, choices=FORMATS, metavar="NAME", help=", ".join(FORMATS))


class Job:
    def __init__(self, arguments: argparse.Namespace, *, also_read: Sequence[str] = ()) -> None:
        """Refuse a bad output before any work. `also_read` names more inputs to protect."""
        self.outcome = Outcome()
        self._arguments = arguments
        self._options = ReadOptions(
            arguments.text_column, arguments.columns, arguments.fetch_column, arguments.timeout
        )
        self._output = None if arguments.output == "-" else Path(arguments.output)
        if self._output:
            check_output(self._output, [*arguments.inputs, *also_read])
        self.on_screen = not (self._output or arguments.format) and sys.stdout.isatty()
        self.format = "terminal" if self.on_screen else arguments.format or format_of(self._output)
        writer_of(self.format)

    def read(self, names: Sequence[str]) -> Iterator[list[Row]]:
        """Give the rows of other inputs, read with the same flags."""
        sources = read_all(names, self._options)
        return self.outcome.usable(chain.from_iterable(one.batches for one in sources))

    def run(self, step: Step, *, shown: str = "text") -> int:
        """Return the exit status. Feeds, digests and the terminal show the tint's key `shown`."""
        sources = read_all(self._arguments.inputs, self._options)
        batches = chain.from_iterable(one.batches for one in sources)
        tinted = step(self.outcome.counted(batches, on_screen=self.on_screen))
        with whole_file(self._output) if self._output else nullcontext(sys.stdout.buffer) as stream:
            write(tinted, stream, self.format, Style(shown))
            if self._output and self.outcome.status == FAILED:
                raise FeedtintError(f"no row was read, so {self._output} is not written")
        return self.outcome.status


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",")]


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return min(float(text), 86_400)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
