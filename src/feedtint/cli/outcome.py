"""Progress, problems and the exit status of a run."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from tqdm import tqdm

from feedtint.formats.rows import Batch, Note, Problem, Row, usable
from feedtint.formats.writer import for_terminal

DONE, PARTIAL, FAILED = 0, 1, 2


def complain(message: str) -> None:
    """The work goes on where nobody listens; the status still tells."""
    over_progress = "\r\x1b[K" if sys.stderr.isatty() else ""
    try:
        print(f"{over_progress}feedtint: {for_terminal(message)}", file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Python would try a failed stream again at exit, and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def progress_pause() -> int:
    """In seconds. A log gets a line now and then, and only from a long run."""
    return 1 if sys.stderr.isatty() else 30


class Outcome:
    def __init__(self) -> None:
        self.rows = 0
        self.problems = 0

    @property
    def status(self) -> int:
        return DONE if not self.problems else PARTIAL if self.rows else FAILED

    def problem(self, message: str) -> None:
        self.problems += 1
        complain(message)

    def tell(self, problem: Problem) -> None:
        """A note leaves the status as it is."""
        (complain if isinstance(problem, Note) else self.problem)(problem.message)

    def usable(self, batches: Iterable[Batch]) -> Iterator[list[Row]]:
        return usable(batches, self.tell)

    def counted(self, batches: Iterable[Batch], *, on_screen: bool) -> Iterator[list[Row]]:
        """As `usable`, with progress. Rows shown on screen are their own progress."""
        pause = progress_pause()
        with tqdm(unit=" rows", delay=pause, mininterval=pause, disable=on_screen) as progress:
            for rows in self.usable(batches):
                self.rows += len(rows)
                yield rows
                progress.update(len(rows))
