"""Trains a model: tunes it, measures it on rows that it has not seen, then fits it on all."""

import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from feedtint.learn.data import Labelled
from feedtint.learn.emoji_labels import is_emoji
from feedtint.learn.evaluation.curves import learning_curve
from feedtint.learn.evaluation.fingerprints import fingerprints
from feedtint.learn.evaluation.metrics import measure
from feedtint.learn.examples import Examples, Rows
from feedtint.learn.methods import method_named
from feedtint.learn.model import Model, group_prints
from feedtint.learn.scope import scopes_of
from feedtint.learn.settings import changed, need
from feedtint.learn.splits import Split, split
from feedtint.learn.tuning import tuned

MOST_WEIGHT = 10
"""No row counts more than this many of the commonest label's: one odd row must not rule."""
Memory = dict[Hashable, dict[str, Any]]


@dataclass(frozen=True)
class Plan:
    """How to train. It is checked when made, before any data is read."""

    method: str = "default"
    settings: Mapping[str, object] = field(default_factory=dict)
    """Those left out are chosen on validation rows, or keep their defaults."""
    balance: Literal["weights", "oversample", "none"] | None = None
    """By default weights; but none for emoji, since how often each is used is part of a style."""
    threshold: float = 0.0
    seed: int = 0
    threads: int | None = None

    def __post_init__(self) -> None:
        changed(method_named(self.method).DEFAULTS, self.settings)
        balances = (None, "weights", "oversample", "none")
        need("balance", self.balance, self.balance in balances, "weights, oversample or none")
        need("threshold", self.threshold, 0 <= self.threshold <= 1, "0 to 1")
        need("seed", self.seed, 0 <= self.seed < 2**31, "0 to 2147483647")
        need("threads", self.threads, self.threads is None or 0 < self.threads <= 1024, "1 to 1024")

    @property
    def reads_columns(self) -> bool:
        kind = method_named(self.method)
        return kind.reads_columns(changed(kind.DEFAULTS, self.settings))


def train(
    data: Labelled,
    plan: Plan | None = None,
    parts: Split | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> Model:
    """Return the model fitted on all rows. Its `report` says how it did on unseen ones."""
    plan, memory = plan or Plan(), Memory()
    parts = parts or split(data, plan.seed)
    notes = list(parts.notes)
    if data.columns and not plan.reads_columns:
        notes.append(f"{plan.method} reads no --feature-columns; the combined method does")
    for note in notes:
        warn(note)
    model = fit(data, parts.train, parts.validation, plan, memory)
    report: dict[str, Any] = {
        "rows": {
            name: len(getattr(parts, name)) for name in ("train", "validation", "test", "final")
        },
        "held_out": None,
        "history": model.method.history,
        "notes": [*data.notes, *notes],
    }
    if len(parts.test):
        report |= _measured(model, data, parts, memory)
        report["curve"] = curve(model, data, parts, plan, memory)
    if len(parts.train) < len(parts.final):
        rows = _balanced(_examples(data, model.labels, parts.final, memory), model.labels, plan)
        model = replace(model, method=model.method.refitted(rows))
    texts, labels = ([one[row] for row in parts.final] for one in (data.texts, data.labels))
    if model.emoji:
        model = replace(model, scopes=scopes_of(texts, labels, plan.threads))
    groups = {data.group_values[row] for row in parts.final if data.group_values} - {""}
    known = np.sort(group_prints(groups))
    return replace(model, report=report, fingerprints=fingerprints(texts), group_prints=known)


def fit(
    data: Labelled, rows: Rows, validation: Rows, plan: Plan, memory: Memory | None = None
) -> Model:
    """Tune on `validation` and fit on `rows` alone. Fits that share `memory` encode a text once."""
    memory = Memory() if memory is None else memory
    labels = sorted({data.labels[row] for row in rows})
    method = tuned(
        plan.method,
        plan.settings,
        _balanced(_examples(data, labels, rows, memory), labels, plan),
        _examples(data, labels, validation, memory),
        len(labels),
        seed=plan.seed,
        threads=plan.threads,
    )
    columns, group = list(data.columns if plan.reads_columns else ()), data.group_column
    return Model(plan.method, method, labels, data.labelling, columns, group, plan.threshold)


def curve(
    model: Model, data: Labelled, parts: Split, plan: Plan, memory: Memory
) -> list[dict[str, float]]:
    """Its quality on the test rows when fitted on fewer and fewer of the training rows."""
    rows = _balanced(_examples(data, model.labels, parts.train, memory), model.labels, plan)
    return learning_curve(model.method, rows, _examples(data, model.labels, parts.test, memory))


def _examples(data: Labelled, labels: Sequence[str], rows: Rows, memory: Memory) -> Examples:
    """Those of the rows that have one of the labels."""
    number = {label: n for n, label in enumerate(labels)}
    numbers = np.array([number.get(label, -1) for label in data.labels], np.int64)
    whole = Examples(data.texts, numbers, columns=data.columns, memory=memory)
    return whole.take(rows[numbers[rows] >= 0])


def _balanced(examples: Examples, labels: Sequence[str], plan: Plan) -> Examples:
    how = plan.balance or ("none" if all(map(is_emoji, labels)) else "weights")
    counts = np.bincount(examples.labels)
    weights = np.minimum(counts.max() / counts, MOST_WEIGHT)[examples.labels]
    if how == "oversample":
        extra = np.random.default_rng(plan.seed).random(len(weights)) < weights % 1
        return examples.take(np.repeat(np.arange(len(weights)), weights.astype(int) + extra))
    return replace(examples, weights=weights / weights.mean()) if how == "weights" else examples


def _measured(model: Model, data: Labelled, parts: Split, memory: Memory) -> dict[str, Any]:
    test = Examples(data.texts, columns=data.columns, memory=memory).take(parts.test)
    answers = model.decide(test.texts, model.method.probabilities(test))
    truth = [data.labels[row] for row in parts.test]
    groups = [data.groups[row] for row in parts.test]
    scores = measure(truth, [x.label if x else None for x in answers], groups)
    commonest = parts.majority(data)
    baseline = {"label": commonest, "accuracy": truth.count(commonest) / len(truth)}
    return {"held_out": scores, "baseline": baseline}
