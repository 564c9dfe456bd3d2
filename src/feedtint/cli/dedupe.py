"""`feedtint dedupe`."""

import argparse
from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from feedtint.cli.job import Job, add_job_flags
from feedtint.cli.outcome import complain
from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row, batched
from feedtint.formats.writer import Tinted

SUMMARY = "keep the first row of each group of near-copies"
EXAMPLES = """examples:
  feedtint dedupe tweets.csv -o unique.csv
  feedtint dedupe tweets.csv --mark -o groups.csv
  feedtint dedupe train.csv --against test.csv -o safe.csv
  feedtint dedupe feeds.opml --stories -o today.html
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_flags(parser)
    group = parser.add_argument_group("finding copies")
    group.add_argument(
        "--mark",
        action="store_true",
        help="keep every row, and add the index of its group's first row, counted from 0",
    )
    add = group.add_mutually_exclusive_group().add_argument
    add(
        "--against",
        action="append",
        default=[],
        metavar="FILE",
        help="drop, or mark, only the rows that have a copy in this file; may be repeated",
    )
    add("--stories", action="store_true", help="also group other wordings of one event")


def run(arguments: argparse.Namespace) -> int:
    # These load numpy.
    from feedtint.dedupe import find_copies, find_leaks, find_stories

    job = Job(arguments, also_read=arguments.against)
    against = _texts_to_avoid(job, arguments) if arguments.against else None

    def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
        rows = [row for batch in batches for row in batch]
        texts = [row.text for row in rows]
        tints: Iterable[dict[str, Any]]
        if against is None:
            groups = (find_stories if arguments.stories else find_copies)(texts)
            kept = [first == index for index, first in enumerate(groups)]
            tints = ({"group": first} for first in groups)
            found = "repeat a story" if arguments.stories else "are copies"
        else:
            leaks = find_leaks(texts, against)
            kept = [leak is None for leak in leaks]
            tints = ({"leak": n, "leak_text": None if n is None else against[n]} for n in leaks)
            if job.on_screen:
                # A terminal shows a row's group before its text.
                tints = ({"group": n} for n in leaks)
            found = f"have a copy in {' or '.join(arguments.against)}"
        if arguments.mark:
            tinted = zip(rows, tints, strict=True)
        else:
            tinted = zip([row for row, keep in zip(rows, kept, strict=True) if keep], repeat({}))
        yield from batched(tinted)
        if rows:
            complain(f"{kept.count(False):,} of {len(rows):,} rows {found}")

    return job.run(step)


def _texts_to_avoid(job: Job, arguments: argparse.Namespace) -> list[str]:
    """A check against a file that was read in part would pass for a clean one."""
    if "-" in arguments.against and "-" in arguments.inputs:
        raise FeedtintError("standard input cannot be both an input and the file of --against")
    texts = [row.text for rows in job.read(arguments.against) for row in rows]
    if job.outcome.problems or not any(texts):
        fault = "could not be read whole" if job.outcome.problems else "has no text"
        raise FeedtintError(f"--against {' '.join(arguments.against)} {fault}; nothing is checked")
    return texts
