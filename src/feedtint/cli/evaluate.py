"""`feedtint evaluate`."""

import argparse
from dataclasses import replace

from feedtint.cli.flags import add_threads_flag
from feedtint.cli.learning import add_data_flags, add_relabel_flags, data_from
from feedtint.cli.outcome import Outcome, complain
from feedtint.cli.reporting import Report, add_report_flags

SUMMARY = "score a trained model on labelled rows"
EXAMPLES = """examples:
  feedtint evaluate model test.csv
  feedtint evaluate model test.csv --threshold 0.7 -o report.html
  feedtint evaluate model other.csv --merge-label pos=positive --json
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="DIR", help="a folder that train wrote")
    add_data_flags(parser)
    group = parser.add_argument_group("scoring", "Labels are taken as they were in training.")
    add = group.add_argument
    add_relabel_flags(add)
    add("--threshold", type=float, metavar="P", help="abstain under it (default: the model's own)")
    add_threads_flag(add)
    add_report_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from feedtint.learn import evaluate, load

    report, outcome = Report(arguments), Outcome()
    model = load(arguments.model, threads=arguments.threads)
    own = model.labelling
    merge = {**own.merge, **dict(arguments.merge_label)}
    model = replace(
        model,
        labelling=replace(own, drop=[*own.drop, *arguments.drop_label], merge=merge),
        threshold=model.threshold if arguments.threshold is None else arguments.threshold,
    )
    data = data_from(arguments, outcome, model)
    result = evaluate(model, data)
    for note in result.notes[len(data.notes) :]:
        complain(note)
    report.give(str(result), result.to_dict(), result.to_html)
    return outcome.status
