"""The rows that a method learns from, or is asked about."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
"""Indices of rows."""


@dataclass(frozen=True, eq=False)
class Examples:
    texts: Sequence[str]
    labels: NDArray[np.int64] = field(default_factory=lambda: np.zeros(0, np.int64))
    """From 0 to one less than the number of classes. Empty when predicting."""
    weights: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))
    """How much each labelled row counts, 1 on average. Left out, they are all 1."""
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Metadata by column, as text; "" where a row has none."""
    memory: dict[Hashable, dict[str, Any]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        if not len(self.weights):
            object.__setattr__(self, "weights", np.ones(len(self.labels)))

    def __len__(self) -> int:
        return len(self.texts)

    def take(self, rows: Rows) -> "Examples":
        """These rows, which may repeat. The part shares the whole's memory."""
        listed = rows.tolist()
        return Examples(
            [self.texts[row] for row in listed],
            self.labels[rows] if len(self.labels) else self.labels,
            self.weights[rows] if len(self.weights) else self.weights,
            {name: [values[row] for row in listed] for name, values in self.columns.items()},
            self.memory,
        )

    def each(self, key: Hashable, work: Callable[[list[str]], Any]) -> list[Any]:
        """`work(texts)`, a result for each text, worked out once for all the fits of one training.

        Only for what depends on a text alone, and on nothing that was fitted.
        """
        known = self.memory.setdefault(key, {})
        if new := [text for text in dict.fromkeys(self.texts) if text not in known]:
            known.update(zip(new, work(new), strict=True))
        return [known[text] for text in self.texts]
