"""`feedtint monitor`."""

import argparse
from dataclasses import fields
from pathlib import Path

from feedtint.cli.flags import add_threads_flag
from feedtint.cli.headline import add_headline_flags
from feedtint.cli.job import add_reading_flags, read_options
from feedtint.cli.outcome import DONE, PARTIAL, complain, progress_pause
from feedtint.cli.translate import add_translation_flags

SUMMARY = "find what posts and articles say about each brand, and write a report"
EXAMPLES = """examples:
  feedtint monitor tweets.csv articles.xlsx -o phones
  feedtint monitor posts.csv --brands brands.csv --date-column day -o report
  feedtint monitor feeds.opml --theme business --seen seen.db --webhook "$HOOK" -o daily
  feedtint monitor evaluation_data.xlsx --format bridgei2i -o submission
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_flags(parser)
    add = parser.add_argument_group("monitoring").add_argument
    add("--brands", metavar="FILE", help="your own brands (default: phone makers)")
    add(
        "--theme",
        "--topic",
        action="append",
        default=[],
        metavar="NAME,NAME",
        help="the rows to keep: mobile-tech, none, topics, or labels of --model "
        "(default: mobile-tech; with --brands, none)",
    )
    add("--model", metavar="DIR", help="a classifier from `feedtint train` that judges the theme")
    add("--kind", choices=("post", "article"), help="what every row is (default: decided by row)")
    add("--date-column", metavar="NAME", help="(default: published, date, created_at and the like)")
    add(
        "--seen", metavar="FILE", help="add only new items to the folder, and keep its earlier rows"
    )
    add("--webhook", metavar="URL", help="post new negative mentions there, as JSON")
    add_threads_flag(add)
    add = parser.add_argument_group("writing").add_argument
    add("-o", "--output", metavar="FOLDER", required=True, help="a new folder, or an earlier run's")
    add(
        "--format",
        type=str.lower,
        default="csv",
        metavar="NAME",
        help="beside rows.jsonl: csv (default), tsv, xlsx, parquet, json, bridgei2i or jsonl alone",
    )
    add("--title", default="Brand monitor", metavar="TEXT", help="the report's heading")
    add("--english", action="store_true", help="write every headline in English")
    add_headline_flags(parser)
    add_translation_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    # This loads the models' runtime.
    from feedtint import monitor

    names = {one.name for one in fields(monitor.Settings)} - {"reading"}
    settings = monitor.Settings(
        **{name: getattr(arguments, name) for name in names},
        reading=read_options(arguments),
    )
    pause = progress_pause()
    summary = monitor.run(arguments.inputs, arguments.output, settings, note=complain, pause=pause)
    complain(str(summary))
    if arguments.webhook:
        complain(f"negative mentions sent to the webhook: {summary.sent:,}")
    complain(f"the report is {Path(arguments.output, 'report.html')}")
    return PARTIAL if summary.problems else DONE
