"""`feedtint enrich`."""

import argparse
import math
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from feedtint.cli.display import HEADER, table_lines
from feedtint.cli.flags import add_emoji_flags, tinter_from
from feedtint.cli.outcome import FAILED, Outcome, Tinted, surviving
from feedtint.errors import FeedtintError
from feedtint.formats.json_feed import JsonFeed
from feedtint.formats.reader import JSON_LINES, TIMEOUT, read
from feedtint.formats.rows import Batch
from feedtint.formats.writer import encoded, json_line, whole_file
from feedtint.formats.xml_feed import XmlFeed
from feedtint.tinter import Tinter

SUMMARY = "give every row or feed item its emoji, topic, gravity and reader emotion"
EXAMPLES = """examples:
  feedtint enrich news.rss -o tinted.xml
  feedtint enrich https://example.org/feed.xml
  feedtint enrich rows.jsonl --text-column name -o tinted.jsonl
"""
FEEDS = (*XmlFeed.suffixes, *JsonFeed.suffixes)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a feed, JSON Lines or text: a file, URL or -")
    add(
        "-o",
        "--output",
        metavar="OUT",
        default="-",
        help="rows as .jsonl, or the same feed as .xml or .json (default: standard output)",
    )
    add("--text-column", metavar="NAME", help="(default: text, title, headline or tweet)")
    add(
        "--timeout",
        type=_seconds,
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"how long a server may stay silent (default: {TIMEOUT:g})",
    )
    add_emoji_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    output = None if arguments.output == "-" else Path(arguments.output)
    if output:
        _check_output(output, arguments.inputs)
    tinter, outcome = tinter_from(arguments), Outcome()
    if output and output.suffix.lower() in FEEDS:
        _write_feed(tinter, outcome, arguments, output)
        return outcome.status

    on_screen = output is None and sys.stdout.isatty()
    batches = (batch for name in arguments.inputs for batch in surviving(_read(name, arguments)))
    tinted = outcome.tint(tinter, batches, on_screen=on_screen)
    if output is None:
        _write_rows(tinted, sys.stdout.buffer, as_table=on_screen)
        return outcome.status
    with whole_file(output) as stream:
        _write_rows(tinted, stream, as_table=False)
        if outcome.status == FAILED:
            raise FeedtintError(f"no row was read, so {output} is not written")
    return outcome.status


def _read(name: str, arguments: argparse.Namespace) -> Iterator[Batch]:
    yield from read(name, arguments.text_column, arguments.timeout).batches


def _write_rows(batches: Iterable[Tinted], stream: BinaryIO, *, as_table: bool) -> None:
    header = [HEADER]
    for tinted in batches:
        if as_table:
            lines, header = header + [line for _, tint in tinted for line in table_lines(tint)], []
        else:
            lines = [json_line(row, tint.to_dict()) for row, tint in tinted]
        stream.write(encoded(lines))
        stream.flush()


def _write_feed(
    tinter: Tinter, outcome: Outcome, arguments: argparse.Namespace, output: Path
) -> None:
    if len(arguments.inputs) > 1:
        raise FeedtintError(f"{output} can hold one feed; for several inputs, write a .jsonl file")
    if (arguments.text_column or "title").lower() != "title":
        raise FeedtintError("a feed is tinted by its titles; leave out --text-column")
    source = read(arguments.inputs[0], timeout=arguments.timeout)
    if source.feed is None or output.suffix.lower() not in source.feed.suffixes:
        suffixes = (*(source.feed.suffixes[:1] if source.feed else ()), JSON_LINES[0])
        raise FeedtintError(
            f"{source.name} can be written as {' or '.join(suffixes)}, not {output}"
        )
    tinted = outcome.tint(tinter, source.batches, on_screen=False)
    titles = [tint.text or row.fields["title"] for batch in tinted for row, tint in batch]
    if outcome.status != FAILED:
        with whole_file(output) as stream:
            stream.write(source.feed.retitled(titles))


def _check_output(output: Path, inputs: Iterable[str]) -> None:
    if output.is_dir():
        raise FeedtintError(f"{output} is a folder; name a file")
    if not output.parent.is_dir():
        raise FeedtintError(f"{output}: there is no folder {output.parent}")
    if output.suffix.lower() not in (*JSON_LINES, *FEEDS) and not output.is_char_device():
        raise FeedtintError(f"{output}: end the name in one of {', '.join(JSON_LINES + FEEDS)}")
    for name in inputs:
        with suppress(OSError):
            source = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
            if output.is_file() and os.path.samestat(source, output.stat()):
                raise FeedtintError(f"{output} is also an input; write to another file")


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return min(float(text), 86_400)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")
