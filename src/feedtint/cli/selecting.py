"""The flags that select items."""

import argparse
from collections.abc import Callable
from os.path import realpath
from pathlib import Path

from feedtint.cli.outcome import complain
from feedtint.errors import FeedtintError
from feedtint.formats.dates import moment
from feedtint.selection import Seen, Selection


def add_selection_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("selecting").add_argument
    add("--seen", type=Path, metavar="FILE", help="only items that no run with FILE has delivered")
    add("--since", metavar="WHEN", help="only items since a date, or newer than an age such as 24h")
    add(
        "--topic",
        action="extend",
        type=lambda text: text.replace(",", " ").lower().split() or [text],
        default=[],
        dest="topics",
        metavar="NAME,NAME",
        help="only these topics; may be repeated",
    )
    add("--skip-grave", action="store_true", help="leave out news of death and grave harm")
    add("--limit", type=int, metavar="N", help="only the first N items that pass")


def seen_from(arguments: argparse.Namespace, output: Path | None) -> Seen | None:
    if arguments.seen and output and realpath(arguments.seen) == realpath(output):
        raise FeedtintError(f"{output} is also the --seen file; write to another file")
    return Seen(arguments.seen, complain) if arguments.seen else None


def selection_from(arguments: argparse.Namespace, problem: Callable[[str], None]) -> Selection:
    return Selection(
        since=None if arguments.since is None else moment(arguments.since),
        topics=arguments.topics,
        skip_grave=arguments.skip_grave,
        limit=arguments.limit,
        problem=problem,
    )
