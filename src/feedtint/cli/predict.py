"""`feedtint predict`."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import starmap
from typing import Any

from feedtint.cli.display import LONGEST_LINE
from feedtint.cli.flags import add_threads_flag
from feedtint.cli.job import Job, add_job_flags
from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row
from feedtint.formats.writer import Tinted, for_terminal
from feedtint.tint import Prediction

SUMMARY = "give every row the label that a trained model predicts"
EXAMPLES = """examples:
  feedtint predict tickets-model new.csv -o labelled.csv
  echo "My card was charged twice" | feedtint predict tickets-model - --threshold 0.8
"""
_COLUMNS = "{:<20} {:<6} {}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a folder that `feedtint train` made")
    add_job_flags(parser)
    add = parser.add_argument_group("predicting").add_argument
    add("--threshold", type=float, metavar="P", help="abstain under it (default: as trained)")
    add("--scores", action="store_true", help="add every label's score, the best first")
    add("--word-weights", action="store_true", help="add each word's attention (gru only)")
    add_threads_flag(add)


def run(arguments: argparse.Namespace) -> int:
    from feedtint.learn.columns import columns_of, need_columns
    from feedtint.learn.model import load

    job = Job(arguments, also_read=[arguments.folder])
    model = load(arguments.folder, threads=arguments.threads)
    if arguments.threshold is not None:
        model = replace(model, threshold=arguments.threshold)
    if arguments.word_weights and model.word_weights("a") is None:
        raise FeedtintError(f"a {model.name} model weighs no words; train with --method gru")

    def tint(row: Row, prediction: Prediction | None, scores: dict[str, float]) -> dict[str, Any]:
        found: dict[str, Any] = {"prediction": prediction and prediction.to_dict()}
        if arguments.scores:
            found["scores"] = [Prediction(*one).to_dict() for one in scores.items()]
        if arguments.word_weights:
            weights = model.word_weights(row.text) or ()
            found["word_weights"] = [{"text": x, "weight": round(share, 4)} for x, share in weights]
        return {"lines": _lines(row, prediction, found)} if job.on_screen else found

    def step(batches: Iterator[list[Row]]) -> Iterator[Tinted]:
        for number, rows in enumerate(batches):
            need_columns(rows, () if number else model.columns)
            texts = model.prepared(row.text for row in rows)
            found = model.probabilities(texts, columns_of(rows, model.columns))
            scores = model.ranked(texts, found) if arguments.scores else [{}] * len(rows)
            parts = zip(rows, model.decide(texts, found), scores, strict=True)
            yield list(zip(rows, starmap(tint, parts), strict=True))

    return job.run(step, header=_COLUMNS.format("label", "score", "text"))


def _lines(row: Row, prediction: Prediction | None, found: dict[str, Any]) -> list[str]:
    answer = (prediction.label, f"{prediction.score:.2f}") if prediction else ("-", "-")
    lines = [_COLUMNS.format(*answer, row.text[:LONGEST_LINE])]
    for name in ("scores", "word_weights"):
        if pairs := ["{} {:.2f}".format(*one.values()) for one in found.get(name, ())]:
            lines.append(_COLUMNS.format("", "", ", ".join(pairs)))
    return list(map(for_terminal, lines))
