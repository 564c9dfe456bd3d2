"""`feedtint stats`."""

import argparse
from collections.abc import Iterable, Iterator

from feedtint.cli.job import add_reading_flags
from feedtint.cli.learning import add_cluster_flags, read_rows
from feedtint.cli.outcome import FAILED, Outcome
from feedtint.cli.reporting import Report, add_report_flags
from feedtint.formats.rows import Row, batched, cell
from feedtint.formats.writer import as_text
from feedtint.learn.columns import need_columns
from feedtint.learn.settings import need

SUMMARY = "count the emoji in texts, and show which go together"
EXAMPLES = """examples:
  feedtint stats tweets.csv
  feedtint stats tweets.csv --clusters --top 40 -o emoji.html
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_flags(parser)
    add = parser.add_argument_group("counting").add_argument
    add("--label-column", metavar="NAME", help="count the emoji in this column, not the text's")
    add("--top", type=int, default=20, metavar="N", help="emoji and pairs to show (default: 20)")
    add_cluster_flags(add)
    add_report_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from feedtint.learn import emoji_stats, read_clusters

    top, file = arguments.top, arguments.clusters_file
    need("--top", top, top > 0, "1 or more")
    report, outcome = Report(arguments), Outcome()
    clusters = read_clusters(file) if arguments.clusters or file else None
    rows = read_rows(arguments, outcome, arguments.inputs)
    column = arguments.label_column
    result = emoji_stats(_cells(rows, column) if column else (row.text for row in rows), clusters)
    if outcome.status != FAILED:
        report.give(result.to_text(top), result.to_dict(), lambda: result.to_html(top))
    return outcome.status


def _cells(rows: Iterable[Row], column: str) -> Iterator[str]:
    for number, batch in enumerate(batched(rows)):
        if not number:
            need_columns(batch, [column])
        yield from (as_text(cell(row.fields, column)) for row in batch)
