"""A method that trains a network in torch, and from then on is an ONNX graph."""

from abc import abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from feedtint.encoder.session import in_batches
from feedtint.errors import needs_extra
from feedtint.learn.examples import Examples
from feedtint.learn.methods.base import Method, S, Scores
from feedtint.learn.neural.graph import Graph
from feedtint.learn.settings import need

if TYPE_CHECKING:
    from torch import nn

    from feedtint.learn.neural.training import Plan, Window


class Neural(Method[S]):
    """A long text is read whole, in windows. Each counts by its share of the text's tokens."""

    @abstractmethod
    def start(self, train: Examples) -> "tuple[nn.Module, Plan]":
        """Make `windows` ready, and return the untrained network and how to train it."""

    @abstractmethod
    def windows(self, text: str) -> list[list[int]]:
        """The text's ids: at least one window, and none empty."""

    def int8(self) -> list[str]:
        """The ONNX operators whose weights are kept as int8."""
        return []

    def finish(self, network: "nn.Module") -> None:
        """Make the trained network ready for export."""

    def fit(self, train: Examples, validation: Examples | None = None) -> None:
        with needs_extra("neural", "training a neural method"):
            from feedtint.learn.neural import export, training

        with training.running(self.seed, self.threads):
            network, plan = self.start(train)
            windows = self._labelled(train)
            held_out = self._labelled(validation) if validation else []
            self.history = training.train(network, windows, held_out, plan)
            self.finish(network)
            self.graph = export.exported(network, [window.ids for window in windows], self.int8())

    def scores(self, examples: Examples) -> Scores:
        by_text = list(map(self.windows, examples.texts))
        scores = np.zeros((len(by_text), self.classes), np.float32)

        def run(rows: list[int]) -> None:
            for row in rows:
                for ids, share in shared(by_text[row]):
                    scores[row] += share * self.graph(ids)[0][0]

        in_batches((len(windows[0]) for windows in by_text), run, self.threads)
        return scores

    def save(self, folder: Path) -> None:
        (folder / "network.onnx").write_bytes(self.graph.data)

    def load(self, folder: Path) -> None:
        self.graph = Graph((folder / "network.onnx").read_bytes())

    def _labelled(self, examples: Examples) -> "list[Window]":
        from feedtint.learn.neural.training import Window

        rows = zip(examples.texts, examples.labels.tolist(), examples.weights.tolist(), strict=True)
        return [
            Window(ids, label, weight * share)
            for text, label, weight in rows
            for ids, share in shared(self.windows(text))
        ]


def at_least(settings: object, **least: int) -> None:
    for name, bound in least.items():
        value = getattr(settings, name)
        need(name, value, value >= bound, f"{bound} or more")


def cut(ids: list[int], size: int) -> list[list[int]]:
    """Windows of `size` ids, and a shorter last one."""
    return [ids[start : start + size] for start in range(0, len(ids) or 1, size)]


def shared(windows: list[list[int]]) -> list[tuple[list[int], float]]:
    """Each window, with its share of the text."""
    total = sum(map(len, windows))
    return [(ids, len(ids) / total) for ids in windows]
