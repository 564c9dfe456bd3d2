"""`feedtint translate`."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from feedtint.cli.job import Job, add_job_flags
from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted

if TYPE_CHECKING:
    from feedtint.generate.translator import Translator

SUMMARY = "turn Hindi, Hinglish and Chinese into English"
EXAMPLES = """examples:
  feedtint translate posts.csv -o english.csv
  feedtint translate posts.csv --hindi-model ./opus-mt-hi-en --brands brands.csv
  echo "kal se network nahi chal raha" | feedtint translate -

Each model is downloaded once, when a row first needs it.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", dest="marian", metavar="FOLDER", help="one Marian model for both languages")
    add("--brands", metavar="FILE", help="the names to keep (default: phone makers)")
    add("--threads", type=int, metavar="N", help="cores to use")
    add_translation_flags(parser)
    add_job_flags(parser)


def add_translation_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("translating, with a Marian folder or hub name").add_argument
    add("--hindi-model", metavar="FOLDER", help="(default: Helsinki-NLP/opus-mt-hi-en)")
    add("--chinese-model", metavar="FOLDER", help="(default: Helsinki-NLP/opus-mt-zh-en)")


def translator_from(arguments: argparse.Namespace) -> "Translator":
    """A missing model is the problem of the texts that need it, so the others are still done."""
    from feedtint.generate.translator import CHINESE, HINDI, Translator

    given = vars(arguments).get
    return Translator(
        hindi=given("hindi_model") or given("marian") or HINDI,
        chinese=given("chinese_model") or given("marian") or CHINESE,
        brands=given("brands"),
        threads=given("threads"),
        partial=True,
    )


def run(arguments: argparse.Namespace) -> int:
    job = Job(arguments, also_read=[arguments.brands] if arguments.brands else [])
    translator = translator_from(arguments)

    def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
        done = failed = 0
        told: set[str] = set()
        for rows in batches:
            results = list(translator.pipe(row.text for row in rows))
            for row, result in zip(rows, results, strict=True):
                done += bool(result.text and result.text.strip())
                failed += result.text is None
                if result.problem in translator.unavailable.values():
                    if result.problem and result.problem not in told:
                        told.add(result.problem)
                        job.outcome.problem(result.problem)
                elif result.problem:
                    job.outcome.problem(f"{row.place}: is not translated: {result.problem}")
            yield [(row, {"english": x.text}) for row, x in zip(rows, results, strict=True)]
        if failed and not done:
            raise FeedtintError("no row could be translated")
        if failed:
            job.outcome.problem(f"{failed:,} of {job.outcome.rows:,} rows have no English")

    return job.run(step, shown="english")
