"""Runs a trained network, with no torch."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray


class Graph:
    def __init__(self, data: bytes) -> None:
        self.data = data
        # A text for each core is faster than all cores on one text.
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(data, settings, ["CPUExecutionProvider"])

    def __call__(self, ids: Sequence[int]) -> list[NDArray[np.float32]]:
        """One window at a time: in a batch, an int8 graph would take its scales from them all."""
        return list(self._session.run(None, {"ids": np.array([ids], np.int64)}))
