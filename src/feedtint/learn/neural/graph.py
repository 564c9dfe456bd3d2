"""Runs a trained network, with no torch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.session import on_cpu


class Graph:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._session = on_cpu(data)

    def __call__(self, ids: Sequence[int]) -> list[NDArray[np.float32]]:
        """One window at a time: in a batch, an int8 graph would take its scales from them all."""
        return list(self._session.run(None, {"ids": np.array([ids], np.int64)}))
