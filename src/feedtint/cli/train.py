"""`feedtint train`."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from feedtint.cli.learning import (
    add_data_flags,
    add_label_flags,
    add_training_flags,
    data_from,
    plan_from,
)
from feedtint.cli.outcome import Outcome, complain
from feedtint.errors import FeedtintError
from feedtint.formats.writer import encoded, for_terminal
from feedtint.learn.methods import METHODS

if TYPE_CHECKING:
    from feedtint.learn import Model

SUMMARY = "learn a classifier or a house style from your own data, and say how good it is"
EXAMPLES = """examples:
  feedtint train tickets.csv --label-column team -o tickets-model
  feedtint train newsletter.txt --labels-from emoji --clusters -o house-style
  feedtint train posts.csv --vote-columns love,haha,wow,sad,angry -o readers
  feedtint train train.jsonl --test test.jsonl --method svm --set c=3 -o model
"""
MOST_SHOWN = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_flags(parser)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="DIR", help="the model's folder")
    add("--method", type=str.lower, default="default", metavar="NAME", help=", ".join(METHODS))
    add("--json", action="store_true", help="print the measurements as JSON")
    add_label_flags(parser)
    add_training_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    from feedtint.learn.model import folder_at
    from feedtint.learn.training import train

    folder_at(arguments.output).check()
    for name in filter(None, [*arguments.inputs, arguments.validation, arguments.test]):
        if Path(arguments.output).resolve().is_relative_to(Path(name).resolve()):
            raise FeedtintError(
                f"{arguments.output} is in the input folder {name!r}, so the next run would "
                "read it; write it elsewhere"
            )
    plan, outcome = plan_from(arguments, arguments.method, dict(arguments.settings)), Outcome()
    model = train(data_from(arguments, outcome), plan, warn=complain)
    model.save(arguments.output)
    about = {"method": model.name, "settings": vars(model.method.settings), "labels": model.labels}
    summary = json.dumps({**about, **model.report}, ensure_ascii=False, default=vars)
    sys.stdout.buffer.write(
        encoded([summary] if arguments.json else _lines(model, arguments.output))
    )
    return outcome.status


def _lines(model: "Model", folder: str) -> list[str]:
    from feedtint.learn.evaluation.tables import score_lines

    rows, lines = model.report["rows"], []
    if scores := model.report["held_out"]:
        common = sorted(scores.classes, key=lambda x: -scores.classes[x].rows)[:MOST_SHOWN]
        shown = replace(scores, classes={x: scores.classes[x] for x in common})
        cut = f" (the {MOST_SHOWN} commonest labels; --json has all)" if shown != scores else ""
        baseline = model.report["baseline"]
        lines = [
            f"On rows held out from a fit on {rows['train']:,} others{cut}:",
            "",
            *score_lines(shown),
            f"always answering {baseline['label']!r} would get {baseline['accuracy']:.3f}",
        ]
        if scores.answered < scores.rows:
            right = scores.accuracy.value * scores.rows / max(1, scores.answered)
            share = scores.answered / scores.rows
            lines.append(f"it answers {share:.0%} of the rows, and {right:.3f} of those rightly")
        lines.append("")
    settings = ", ".join(f"{name}={value}" for name, value in vars(model.method.settings).items())
    saved = f"saved {folder}: {model.name} ({settings}), fitted on {rows['final']:,} rows"
    return [*map(for_terminal, [*lines, saved])]
