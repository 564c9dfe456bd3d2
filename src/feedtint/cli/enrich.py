"""`feedtint enrich`."""

import argparse
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from functools import partial
from io import StringIO
from typing import Any

from tqdm import tqdm

from feedtint.cli.display import HEADER, table_lines
from feedtint.cli.flags import add_emoji_flags, add_field_flags, tinter_from
from feedtint.cli.job import Job, add_job_flags
from feedtint.cli.outcome import Outcome, complain, progress_pause
from feedtint.cli.selecting import add_selection_flags, seen_from, selection_from
from feedtint.errors import FeedtintError
from feedtint.formats.output import DIGESTS
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted
from feedtint.selection import Selection
from feedtint.tint import Tint
from feedtint.tinted_rows import having, tints_of
from feedtint.tinter import Tinter

SUMMARY = "give every row or feed item its emoji, topic, emotion, sentiment and brands"
EXAMPLES = """examples:
  feedtint enrich news.rss -o tinted.xml
  feedtint enrich reviews.csv --kind post --target-column product -o reviews.xlsx
  feedtint enrich feeds.opml --since 24h --skip-grave -o digest.html
  feedtint enrich https://example.org/feed.xml --seen seen.db --limit 5 | ./post
  feedtint enrich archive/ --engine ray --address auto -o tinted/
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_flags(parser)
    add_selection_flags(parser)
    add_field_flags(parser)
    parser.add_argument(
        "--target-column", metavar="NAME", help="give the sentiment toward what this column names"
    )
    add_emoji_flags(parser)
    add = parser.add_argument_group("past one machine").add_argument
    add(
        "--engine",
        type=str.lower,
        choices=["process", "ray"],
        default="process",
        help="ray spreads files over workers, and -o may be a folder (default: process)",
    )
    add("--address", metavar="HOST:PORT", help="a Ray cluster, or auto (default: a local Ray)")


def run(arguments: argparse.Namespace) -> int:
    if arguments.engine == "ray":
        return _on_ray(arguments)
    if arguments.address:
        raise FeedtintError("--address names a Ray cluster; add --engine ray")
    settings = (arguments.config, getattr(arguments, "brands", None))
    job = Job(arguments, also_read=[name for name in settings if name], fetch_later=True)
    fetch = job.fetch if arguments.fetch_column else None
    selection = selection_from(arguments, job.outcome.problem)
    store, column = seen_from(arguments, job.output.path), arguments.target_column
    tinter = _tinter(arguments, job.output.format in DIGESTS)
    describe = _for_screen if job.on_screen else Tint.to_dict
    with store or nullcontext() as seen:

        def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
            tints = partial(tints_of, tinter, column, job.outcome.problem)
            for chosen in selection.apply(having(column, batches), tints, seen, fetch):
                yield [(row, describe(tint)) for row, tint in chosen]

        status = job.run(step, header=HEADER, delivered=seen.delivered if seen else None)
    _tell_doubts(selection)
    return status


def _on_ray(arguments: argparse.Namespace) -> int:
    from feedtint.scale.running import NO_GPU, enrich

    for flag in ("--seen", "--limit", "--fetch-column"):
        if getattr(arguments, flag[2:].replace("-", "_")) is not None:
            raise FeedtintError(f"{flag} needs one process; leave out {flag} or --engine ray")
    if getattr(arguments, "gpu", False):
        raise FeedtintError(NO_GPU)
    outcome = Outcome()
    selection = selection_from(arguments, outcome.problem)
    pause = progress_pause()
    # Ray prints long accounts of its own troubles on standard output.
    with tqdm(unit=" rows", delay=pause, mininterval=pause) as bar, redirect_stdout(StringIO()):
        outcome.rows = enrich(
            arguments.inputs,
            arguments.output,
            _tinter(arguments),
            address=arguments.address,
            format=arguments.format,
            text_column=arguments.text_column,
            columns=arguments.columns,
            target_column=arguments.target_column,
            selection=selection,
            problem=outcome.tell,
            progress=bar.update,
        )
    _tell_doubts(selection)
    return outcome.status


def _tinter(arguments: argparse.Namespace, by_topic: bool = False) -> Tinter:
    needed = {"topic": arguments.topics or by_topic, "gravity": arguments.skip_grave}
    return tinter_from(arguments, also=[name for name in needed if needed[name]])


def _tell_doubts(selection: Selection) -> None:
    for reason, count in selection.doubts.items():
        complain(f"{count:,} of the rows {reason}")


def _for_screen(tint: Tint) -> dict[str, Any]:
    return {"lines": table_lines(tint)}
