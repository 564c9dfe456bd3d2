"""Chooses a method's settings, and calibrates it, on validation rows only."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feedtint.learn.examples import Examples
from feedtint.learn.methods import method_named
from feedtint.learn.methods.base import Method, Scores, softmax
from feedtint.learn.settings import changed, typed


def tuned(
    name: str,
    given: Mapping[str, object],
    train: Examples,
    validation: Examples | None,
    classes: int,
    *,
    seed: int = 0,
    threads: int | None = None,
) -> Method[Any]:
    """The grid's best, fitted on `train`. A setting that is given is not searched."""
    kind = method_named(name)
    fixed = typed(kind.DEFAULTS, given)
    validation = validation if validation else None
    grid = kind.GRID if validation and kind.GRID else [{}]
    best: tuple[float, Method[Any]] | None = None
    for settings in dict.fromkeys(changed(kind.DEFAULTS, {**point, **fixed}) for point in grid):
        method, quality = kind(settings, classes, seed=seed, threads=threads), 0.0
        method.fit(train, validation)
        if validation:
            scores, labels = method.scores(validation), validation.labels
            method.temperature = temperature(scores, labels)
            if kind.BY_LOSS:
                quality = -_loss(scores / method.temperature, labels)
            else:
                quality = macro_f1(labels, scores.argmax(1))
        if best is None or quality > best[0]:
            best = quality, method
    assert best
    return best[1]


def macro_f1(labels: NDArray[np.int64], guesses: NDArray[np.int64]) -> float:
    from sklearn.metrics import f1_score

    return float(f1_score(labels, guesses, labels=np.unique(labels), average="macro"))


def temperature(scores: Scores, labels: NDArray[np.int64]) -> float:
    """The divisor of the scores that gives the least log loss."""
    from scipy.optimize import minimize_scalar

    def loss(power: float) -> float:
        return _loss(scores / np.exp(power), labels)

    start = min(np.arange(-5.0, 16.0), key=loss)
    return float(np.exp(minimize_scalar(loss, bounds=(start - 1, start + 1), method="bounded").x))


def _loss(scores: Scores, labels: NDArray[np.int64]) -> float:
    # As in Platt's method, soft targets stop a few rows, all right, from asking for certainty.
    doubt = 1 / (len(labels) + 2)
    logs = np.log(softmax(scores) + 1e-12)
    return float(-(1 - doubt) * logs[np.arange(len(labels)), labels].mean() - doubt * logs.mean())
