"""`feedtint clean`."""

import argparse
from collections.abc import Iterator

from feedtint.cli.job import Job, add_job_flags
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted

SUMMARY = "clean each text of links, marks and handles, or reduce it to a bag of words"
EXAMPLES = """steps, in the order that they run:
  exports html normalize links reposts mentions mention-signs hashtags
  punctuation symbols contractions spelling emoji emoji-names words stop-words
  stems lemmas lowercase spaces

examples:
  feedtint clean tweets.csv -o clean.csv
  feedtint clean tweets.csv --emoji remove --add contractions,spelling
  feedtint clean tweets.xlsx --preset bag-of-words --skip stems -o words.xlsx
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_job_flags(parser)
    add = parser.add_argument_group("cleaning").add_argument
    add("--preset", default="post", metavar="NAME", help="post (default), bag-of-words or none")
    add("--emoji", metavar="HOW", help="keep, remove or name (default: name in bag-of-words only)")
    add("--add", action="append", default=[], metavar="STEP,...", help="also run these steps")
    add("--skip", action="append", default=[], metavar="STEP,...", help="leave these steps out")


def run(arguments: argparse.Namespace) -> int:
    # Compiling the steps' patterns would slow the start of every other command.
    from feedtint.cleaning import preset

    clean = preset(arguments.preset, emoji=arguments.emoji, add=arguments.add, skip=arguments.skip)

    def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
        for rows in batches:
            yield [(row, {"clean": clean(row.text)}) for row in rows]

    return Job(arguments).run(step, shown="clean")
