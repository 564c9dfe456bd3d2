"""`feedtint compare`."""

import argparse
from itertools import chain
from typing import TYPE_CHECKING

from feedtint.cli.job import name_list
from feedtint.cli.learning import (
    add_data_flags,
    add_label_flags,
    add_training_flags,
    data_from,
    pair,
    plan_from,
)
from feedtint.cli.outcome import FAILED, Outcome, complain
from feedtint.cli.reporting import Report, add_report_flags
from feedtint.learn.methods import METHODS

if TYPE_CHECKING:
    from feedtint.learn.evaluation.comparison import Trial

SUMMARY = "train several methods on one split, and set them side by side"
EXAMPLES = """examples:
  feedtint compare tickets.csv --label-column team -o report.html
  feedtint compare tickets.csv --label-column team --method default,svm,gru --budget 60
  feedtint compare posts.csv --labels-from votes --method cbow --sweep dimensions=10,100,400
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_flags(parser)
    add = parser.add_argument_group("comparing").add_argument
    add(
        "--method",
        "--methods",
        action="extend",
        type=lambda text: name_list(text.lower()),
        metavar="A,B,...",
        help=f"all, or any of {', '.join(METHODS)} (default: six quick ones)",
    )
    add(
        "--sweep",
        action="append",
        type=pair,
        default=[],
        metavar="NAME=A,B,...",
        help="try each value, in each method that has the setting; svm.c names one method's",
    )
    add(
        "--budget",
        type=float,
        default=300,
        metavar="SECONDS",
        help="stop a method that takes longer (default: 300)",
    )
    add_label_flags(parser)
    add_training_flags(parser)
    add_report_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from feedtint.learn.evaluation.comparison import QUICK, compare, sweep

    report, outcome = Report(arguments, [arguments.validation, arguments.test]), Outcome()
    methods = chain(*(METHODS if name == "all" else [name] for name in arguments.method or QUICK))
    values: dict[str, list[str]] = {}
    for name, value in arguments.settings:
        values[name] = [value]
    for name, value in arguments.sweep:
        values.setdefault(name, []).extend(name_list(value))
    plans = sweep(methods, values, plan_from(arguments, "default", {}))

    def progress(trial: "Trial") -> None:
        say = outcome.problem if trial.status == "failed" else complain
        say(f"{trial.name}: {trial.problem or trial.status}")

    data = data_from(arguments, outcome)
    result = compare(
        data, plans, budget=arguments.budget, curves=bool(report.path), progress=progress
    )
    for note in result.notes[len(data.notes) :]:
        complain(note)
    report.give(str(result), result.to_dict(), result.to_html)
    return FAILED if all(trial.status == "failed" for trial in result.trials) else outcome.status
