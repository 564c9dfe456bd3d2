"""`feedtint headline`."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from feedtint.cli.job import Job, add_job_flags
from feedtint.cli.translate import add_translation_flags, translator_from
from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row, batched
from feedtint.formats.writer import Tinted

if TYPE_CHECKING:
    from feedtint.generate.headlines import Headline

SUMMARY = "write a headline of at most 20 words for each article"
EXAMPLES = """examples:
  feedtint headline articles.csv -o headlines.csv
  feedtint headline https://example.org/feed.xml --extractive
  feedtint headline hindi.jsonl --english

The model is downloaded once. Without it, headlines are extractive.
"""
ROWS_AT_ONCE = 128


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--english", action="store_true", help="translate Hindi, Hinglish and Chinese first")
    add("--threads", type=int, metavar="N", help="cores to use")
    add_headline_flags(parser, "--model")
    add_translation_flags(parser)
    add_job_flags(parser)


def add_headline_flags(parser: argparse.ArgumentParser, *aliases: str) -> None:
    add = parser.add_argument_group("writing headlines").add_mutually_exclusive_group().add_argument
    add("--extractive", action="store_true", help="use only the article's words, and no download")
    add(
        *aliases,
        "--headline-model",
        dest="headline_model",
        metavar="FOLDER",
        help="a T5 folder or hub name (default: google/flan-t5-small)",
    )


def run(arguments: argparse.Namespace) -> int:
    from feedtint.generate.headlines import Headliner, article_of

    job = Job(arguments)
    headliner = Headliner(
        extractive=arguments.extractive,
        model=arguments.headline_model,
        translator=translator_from(arguments) if arguments.english else None,
        threads=arguments.threads,
    )

    def tint(headline: "Headline") -> dict[str, Any]:
        line = f"{headline.kind or '-':<12} {headline.text or ''}"
        return {"lines": [line]} if job.on_screen else {"headline": headline.to_dict()}

    def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
        failed: dict[str, list[str]] = {}
        done = 0
        for rows in batches:
            texts = (row.text if arguments.text_column else article_of(row) for row in rows)
            for some in batched(zip(rows, headliner.pipe(texts), strict=True), ROWS_AT_ONCE):
                for row, headline in some:
                    done += bool(headline.text)
                    if headline.problem:
                        failed.setdefault(headline.problem, []).append(row.place)
                yield [(row, tint(headline)) for row, headline in some]
        for problem, places in failed.items():
            others = f" and {len(places) - 1:,} more" if places[1:] else ""
            job.outcome.problem(f"{places[0]}{others}: no English headline: {problem}")
        if failed and not done:
            raise FeedtintError("no row could be given an English headline")

    return job.run(step, shown="headline")
