"""Learning curves: whether more rows would still help."""

from typing import Any

import numpy as np

from feedtint.learn.examples import Examples
from feedtint.learn.methods.base import Method
from feedtint.learn.tuning import macro_f1

SHARES = (1 / 27, 1 / 9, 1 / 3)
"""Together they cost half of one fit."""
FEWEST_ROWS = 10


def learning_curve(
    method: Method[Any], train: Examples, held_out: Examples
) -> list[dict[str, float]]:
    """The macro-F1 on `held_out` of a method fitted on `train`, and on nested parts of it.

    A method that trains in epochs is slow, and has its `history` instead.
    """
    if method.history or not len(held_out):
        return []
    order = np.random.default_rng(method.seed).permutation(len(train))
    # How far into its own label's rows each row lies, so that every part has every label.
    depth = np.zeros(len(train))
    for label in range(method.classes):
        rows = order[train.labels[order] == label]
        depth[rows] = np.arange(len(rows)) / len(rows)
    parts = {len(rows): rows for rows in (np.flatnonzero(depth < share) for share in SHARES)}

    def point(fitted: Method[Any], rows: Examples) -> dict[str, float]:
        quality = macro_f1(held_out.labels, fitted.scores(held_out).argmax(1))
        return {"rows": len(set(rows.texts)), "macro_f1": round(quality, 6)}

    some = [train.take(rows) for size, rows in parts.items() if FEWEST_ROWS <= size < len(train)]
    return [*(point(method.refitted(rows), rows) for rows in some), point(method, train)]
