"""The flags that train, evaluate and compare share, and the data and plan that they describe.

add_data_flags(parser); add_label_flags(parser); add_training_flags(parser)
data = data_from(arguments, outcome)        # for evaluate: data_from(arguments, outcome, model)
plan = plan_from(arguments, "default", dict(arguments.settings))
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING

from feedtint.cli.flags import add_threads_flag
from feedtint.cli.job import add_reading_flags, name_list, read_options
from feedtint.cli.outcome import Outcome, complain
from feedtint.errors import FeedtintError
from feedtint.formats.reader import read_all
from feedtint.formats.rows import Row, batches_in, text_column

if TYPE_CHECKING:
    from feedtint.learn import Labelled, Labelling, Model, Plan


def add_data_flags(parser: argparse.ArgumentParser) -> None:
    add_reading_flags(parser, "DATA")
    add = parser.add_argument_group("columns").add_argument
    add("--label-column", metavar="NAME", help="(default: label; for votes, votes)")
    add("--group-column", metavar="NAME", help="keep rows that share its value on one side")


def add_label_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("labels").add_argument
    add(
        "--labels-from",
        choices=["column", "emoji", "votes"],
        help="a column (default), the emoji in the text, or readers' votes",
    )
    add("--vote-columns", type=name_list, default=[], metavar="A,B,...", help="a count in each")
    add("--take", choices=["first", "all"], default="first", help="of a row's emoji or labels")
    add_cluster_flags(add)
    add(
        "--split-emoji",
        choices=["both", "topic", "emotion"],
        help="take topic and emotion emoji apart, and learn both kinds or one",
    )
    add_relabel_flags(add)
    add(
        "--min-count",
        type=int,
        metavar="N",
        help="drop rarer labels (default for emoji: 2 or more)",
    )
    add("--max-labels", type=int, metavar="N", help="keep only the N commonest labels")


def add_cluster_flags(add: Callable[..., object]) -> None:
    add("--clusters", action="store_true", help="count like emoji, such as 😂 😜 😆, as one")
    add("--clusters-file", metavar="FILE", help="your own clusters, one on each line")


def add_relabel_flags(add: Callable[..., object]) -> None:
    add("--drop-label", action="append", default=[], metavar="LABEL", help="may be repeated")
    add(
        "--merge-label",
        action="append",
        type=pair,
        default=[],
        metavar="OLD=NEW",
        help="may be repeated",
    )


def add_training_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("training").add_argument
    add(
        "--set",
        action="append",
        type=pair,
        default=[],
        dest="settings",
        metavar="NAME=VALUE",
        help="fix a setting of the method; may be repeated",
    )
    add(
        "--feature-columns",
        type=name_list,
        default=[],
        metavar="A,B,...",
        help="metadata, for the combined method",
    )
    add("--validation", metavar="DATA", help="your own rows to choose settings on")
    add("--test", metavar="DATA", help="your own rows to measure on; they are never learnt")
    add(
        "--balance",
        choices=["weights", "oversample", "none"],
        help="how rare labels get their due (default: weights; for emoji, none)",
    )
    add("--threshold", type=float, default=0.0, metavar="P", help="abstain under this score")
    add("--seed", type=int, default=0, metavar="N", help="another split, and another start")
    add_threads_flag(add)


def plan_from(arguments: argparse.Namespace, method: str, settings: Mapping[str, object]) -> "Plan":
    from feedtint.learn import Plan

    rest = (arguments.balance, arguments.threshold, arguments.seed, arguments.threads)
    return Plan(method, settings, *rest)


def read_rows(
    arguments: argparse.Namespace, outcome: Outcome, inputs: Sequence[str]
) -> Iterator[Row]:
    batches = batches_in(read_all(inputs, read_options(arguments)))
    return chain.from_iterable(outcome.counted(batches, on_screen=False))


def data_from(
    arguments: argparse.Namespace, outcome: Outcome, model: "Model | None" = None
) -> "Labelled":
    """Read the data and print its notes. With a model, labels are found as in its training."""
    from feedtint.learn.data import labelled

    def read(inputs: Sequence[str]) -> list[Row]:
        if not (rows := list(read_rows(arguments, outcome, inputs))):
            raise FeedtintError(f"no row was read from {', '.join(inputs)}")
        return rows

    if model:
        labelling, features, own = model.labelling, model.columns, []
        if column := arguments.label_column:
            if labelling.source == "emoji":
                labelling = replace(labelling, source="column")
            labelling = replace(labelling, column=column, vote_columns=())
    else:
        labelling, features = _labelling(arguments), arguments.feature_columns
        own = [arguments.validation, arguments.test]
    rows = read(arguments.inputs)
    parts = [rows, *(read([name]) if name else None for name in own)]
    group = arguments.group_column
    if model and group is None and (trained := model.group_column):
        group = trained if text_column(rows[0].fields, trained) else None
    named = [*arguments.drop_label, *dict(arguments.merge_label)]
    data = labelled(parts, labelling, group, features, outcome.problem, named)
    for note in data.notes:
        complain(note)
    return data


def _labelling(arguments: argparse.Namespace) -> "Labelling":
    from feedtint.learn import Labelling, read_clusters

    clustered = arguments.clusters or arguments.clusters_file
    return Labelling(
        source=arguments.labels_from or ("votes" if arguments.vote_columns else "column"),
        column=arguments.label_column,
        vote_columns=arguments.vote_columns,
        take=arguments.take,
        clusters=read_clusters(arguments.clusters_file) if clustered else {},
        split=arguments.split_emoji,
        drop=arguments.drop_label,
        merge=dict(arguments.merge_label),
        min_count=arguments.min_count,
        max_labels=arguments.max_labels,
    )


def pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not name.strip() or not value.strip():
        raise argparse.ArgumentTypeError(f"{text!r} needs something on each side of =")
    return name, value
