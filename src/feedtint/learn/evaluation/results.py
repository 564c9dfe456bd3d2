"""Judges predictions against labels: the scores, the confusions and the worst mistakes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from feedtint.learn.data import Labelled
from feedtint.learn.evaluation.metrics import Scores, measure
from feedtint.learn.evaluation.pages import evaluation_page
from feedtint.learn.evaluation.tables import score_lines
from feedtint.tint import Prediction

MISTAKES = 25
Curve = Sequence[Mapping[str, float]]


@dataclass(frozen=True)
class Mistake:
    text: str
    label: str
    prediction: str
    score: float
    place: str


@dataclass(frozen=True)
class Cut:
    """What a threshold gives: the share of rows answered, and the share of those that is right."""

    threshold: float
    coverage: float
    precision: float


@dataclass(frozen=True)
class Evaluation:
    method: str
    threshold: float
    scores: Scores
    confusion: dict[str, dict[str, int]]
    """For each true label, how often each label was predicted. What is missing abstained."""
    coverage: list[Cut]
    """For the surest tenth of the rows, the surest two tenths and so on, with any that tie."""
    mistakes: list[Mistake]
    """The wrong predictions with the highest scores."""
    curve: Curve = ()
    """From training: macro-F1 on held-out rows by the number of training rows."""
    history: Curve = ()
    """From training, for a method with epochs."""
    unseen_labels: dict[str, int] = field(default_factory=dict)
    training_copies: int = 0
    without_copies: Scores | None = None
    notes: Sequence[str] = ()

    def to_dict(self) -> dict[str, Any]:
        found = asdict(self)
        return {"method": self.method, **found.pop("scores"), **found}

    def to_html(self) -> str:
        return evaluation_page(self)

    def summary(self) -> list[str]:
        scores = self.scores
        label, commonest = max(scores.classes.items(), key=lambda pair: pair[1].rows)
        lines = [f"always answering {label!r} gives {commonest.rows / scores.rows:.3f}"]
        if scores.answered < scores.rows:
            right = sum(guesses.get(truth, 0) for truth, guesses in self.confusion.items())
            lines.append(
                f"at threshold {self.threshold:g} it answers {scores.answered:,} rows, and "
                f"{right:,} of them rightly; the rest count against accuracy and recall"
            )
        if fresh := self.without_copies:
            lines.append(
                f"on the {fresh.rows:,} rows that copy no training row: "
                f"accuracy {fresh.accuracy}, macro-F1 {fresh.macro_f1}"
            )
        return lines

    def __str__(self) -> str:
        return "\n".join([*score_lines(self.scores), *self.summary()])


def judge(
    method: str,
    data: Labelled,
    rows: Sequence[int],
    best: Sequence[Prediction | None],
    threshold: float = 0.0,
) -> Evaluation:
    """`best` is the prediction for each of the rows, before any threshold."""
    truth = [data.labels[row] for row in rows]
    guesses = [one.label if one and one.score >= threshold else None for one in best]
    confusion: dict[str, dict[str, int]] = {label: {} for label in sorted(set(truth))}
    for (label, guess), count in Counter(zip(truth, guesses, strict=True)).most_common():
        if guess is not None:
            confusion[label][guess] = count

    # A row with several labels is several examples, and any of those labels is no bad mistake.
    own: dict[tuple[str, str], set[str]] = defaultdict(set)
    answers: dict[tuple[str, str], Mistake] = {}
    for row, label, guess, one in zip(rows, truth, guesses, best, strict=True):
        text, place = data.texts[row], data.places[row] if data.places else f"row {row}"
        own[text, place].add(label)
        if one and guess is not None:
            answers.setdefault((text, place), Mistake(text, label, guess, one.score, place))
    wrong = [one for at, one in answers.items() if one.prediction not in own[at]]
    notes = [
        "rows with several labels are scored once for each, so no model can reach 1; "
        f"{method} gives one of them for {(len(answers) - len(wrong)) / len(own):.3f} of the rows"
    ]
    return Evaluation(
        method,
        threshold,
        measure(truth, guesses, [data.groups[row] for row in rows]),
        confusion,
        _cuts(truth, best),
        sorted(wrong, key=lambda one: -one.score)[:MISTAKES],
        notes=notes if len(own) < len(rows) else [],
    )


def _cuts(truth: Sequence[str], best: Sequence[Prediction | None]) -> list[Cut]:
    pairs = [(x.score, x.label == label) for label, x in zip(truth, best, strict=True) if x]
    if not pairs:
        return []
    scores, right = np.array(pairs).T
    ranked = np.sort(scores)[::-1]
    return [
        Cut(
            float(least),
            round(kept.sum().item() / len(truth), 6),
            round(right[kept].mean().item(), 6),
        )
        for least in ranked[(np.arange(1, 11) * len(ranked) - 1) // 10]
        for kept in [scores >= least]
    ]
