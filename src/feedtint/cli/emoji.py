"""`feedtint emoji`."""

import argparse
import sys
from collections.abc import Iterable

from feedtint.cli.display import reasons
from feedtint.cli.flags import add_emoji_flags, tinter_from
from feedtint.cli.outcome import Outcome
from feedtint.errors import FeedtintError
from feedtint.formats.reader import read_lines
from feedtint.formats.rows import Batch, row_of
from feedtint.formats.writer import encoded, for_terminal

SUMMARY = "print each text with its emoji"
EXAMPLES = """examples:
  feedtint emoji "Lakers trade for All-Star guard"
  feedtint emoji --position before --count 1 < headlines.txt
  feedtint emoji --model house-style "Rust 2.0 released"
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "texts", nargs="*", metavar="TEXT", help="with none, each line of standard input"
    )
    add_emoji_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    tinter = tinter_from(arguments, fields=["emoji", "gravity"])
    if tinter.house and not tinter.house.is_style:
        raise FeedtintError(
            f"the labels of {tinter.options.model} are not emoji; use it with predict or enrich"
        )
    outcome, on_screen = Outcome(), sys.stdout.isatty()
    batches: Iterable[Batch]
    if arguments.texts in ([], ["-"]):
        batches = read_lines("-").batches
    else:
        # In an ASCII locale, Python hands over UTF-8 arguments as escaped bytes.
        raw = (text.encode(errors="surrogateescape") for text in arguments.texts)
        texts = enumerate((text.decode(errors="replace") for text in raw), 1)
        batches = [[row for n, text in texts for row in row_of(f"text {n}", {"text": text}, text)]]
    for rows in outcome.counted(batches, on_screen=on_screen):
        lines = []
        for row, tint in zip(rows, tinter.pipe(row.text for row in rows), strict=True):
            text = tint.text or row.fields["text"]
            lines += [for_terminal(text) if on_screen else text, *reasons(tint)]
        sys.stdout.buffer.write(encoded(lines))
        sys.stdout.buffer.flush()
    return outcome.status
