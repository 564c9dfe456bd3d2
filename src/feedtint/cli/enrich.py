"""`feedtint enrich`."""

import argparse
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import groupby
from typing import Any

from feedtint.cli.display import HEADER, table_lines
from feedtint.cli.flags import add_emoji_flags, add_field_flags, tinter_from
from feedtint.cli.job import Job, add_job_flags
from feedtint.cli.outcome import Outcome, complain
from feedtint.cli.selecting import add_selection_flags, seen_from, selection_from
from feedtint.errors import FeedtintError
from feedtint.formats.output import DIGESTS
from feedtint.formats.rows import Row, text_column
from feedtint.formats.writer import Tinted
from feedtint.tint import Tint
from feedtint.tinter import LONGEST_TARGET, Tinter

SUMMARY = "give every row or feed item its emoji, topic, emotion, sentiment and brands"
EXAMPLES = """examples:
  feedtint enrich news.rss -o tinted.xml
  feedtint enrich reviews.csv --kind post --target-column product -o reviews.xlsx
  feedtint enrich feeds.opml --since 24h --skip-grave -o digest.html
  feedtint enrich https://example.org/feed.xml --seen seen.db --limit 5 | ./post
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_flags(parser)
    add_selection_flags(parser)
    add_field_flags(parser)
    parser.add_argument(
        "--target-column", metavar="NAME", help="give the sentiment toward what this column names"
    )
    add_emoji_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    settings = (arguments.config, getattr(arguments, "brands", None))
    job = Job(arguments, also_read=[name for name in settings if name], fetch_later=True)
    fetch = job.fetch if arguments.fetch_column else None
    selection = selection_from(arguments, job.outcome.problem)
    store, column = seen_from(arguments, job.output.path), arguments.target_column
    needed = {
        "topic": arguments.topics or job.output.format in DIGESTS,
        "gravity": arguments.skip_grave,
    }
    tinter = tinter_from(arguments, also=[name for name in needed if needed[name]])
    describe = _for_screen if job.on_screen else Tint.to_dict
    with store or nullcontext() as seen:

        def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
            tints = partial(_tints, tinter, column, job.outcome)
            for chosen in selection.apply(_having(column, batches), tints, seen, fetch):
                yield [(row, describe(tint)) for row, tint in chosen]

        status = job.run(step, header=HEADER, delivered=seen.delivered if seen else None)
    for reason, count in selection.doubts.items():
        complain(f"{count:,} of the rows {reason}")
    return status


def _for_screen(tint: Tint) -> dict[str, Any]:
    return {"lines": table_lines(tint)}


def _tints(tinter: Tinter, column: str | None, outcome: Outcome, rows: list[Row]) -> Iterator[Tint]:
    for kind, group in groupby(rows, lambda row: None if tinter.options.kind else row.kind):
        alike = list(group)
        targets = [_target(row, column, outcome) for row in alike] if column else None
        yield from tinter.pipe([row.text for row in alike], kind=kind, targets=targets)


def _target(row: Row, column: str, outcome: Outcome) -> str | None:
    value = row.fields.get(text_column(row.fields, column) or column)
    if isinstance(value, list | dict) or len(str(value)) > LONGEST_TARGET:
        outcome.problem(f"{row.place}: a target is a text of at most {LONGEST_TARGET:,} characters")
        return None
    return None if value is None else str(value).strip() or None


def _having(column: str | None, batches: Iterator[list[Row]]) -> Iterator[list[Row]]:
    """The first rows must have the column. A later one that lacks it has no target."""
    for rows in batches:
        if column and not any(text_column(row.fields, column) for row in rows):
            names = ", ".join(map(repr, rows[0].fields))
            raise FeedtintError(f"{rows[0].place}: no --target-column {column!r} among {names}")
        yield rows
        yield from batches
