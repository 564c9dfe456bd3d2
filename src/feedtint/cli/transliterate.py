"""`feedtint transliterate`."""

import argparse
from collections.abc import Iterator
from typing import Any

from feedtint.cli.job import Job, add_job_flags
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted
from feedtint.hinglish.text import respell, tag_words

SUMMARY = "write the Hindi words of Hinglish in Devanagari"
EXAMPLES = """examples:
  feedtint transliterate posts.csv -o hindi.csv
  echo "kal se network nahi chal raha" | feedtint transliterate - --words
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--words", action="store_true", help="also list each word with its language")
    add("--all-hindi", action="store_true", help="take every word in Roman letters as Hindi")
    add_job_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    def tint(text: str) -> dict[str, Any]:
        words = tag_words(text, all_hindi=arguments.all_hindi)
        fields: dict[str, Any] = {"devanagari": respell(text, words)}
        if arguments.words:
            fields["words"] = [{"text": word.text, "language": word.language} for word in words]
        return fields

    def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
        for rows in batches:
            yield [(row, tint(row.text)) for row in rows]

    return Job(arguments).run(step, shown="devanagari")
