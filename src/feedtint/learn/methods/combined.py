"""A linear SVM on words, character bigrams, emotion words and the metadata columns together."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix, hstack

from feedtint.learn.examples import Examples
from feedtint.learn.methods import svm
from feedtint.learn.storage import read_json, write_json
from feedtint.learn.tfidf import Tfidf
from feedtint.text.phrases import Phrases
from feedtint.text.words import split

_RANGES = 10
_FEW_NUMBERS = 32
"""Up to this many different numbers in a column may be codes, so each stands for itself."""
_SIDE = 0.5
"""The weight of emotion words and of each column, which have few values, against the text's 1."""


class Combined(svm.WithSvm[svm.Settings]):
    DEFAULTS = svm.Settings()
    GRID = ({"c": 0.3}, {"c": 0.1})

    @classmethod
    def reads_columns(cls, settings: svm.Settings) -> bool:
        return True

    def fit_features(self, train: Examples) -> None:
        super().fit_features(train)
        self._know(_emotion_words(), {name: _edges(x) for name, x in train.columns.items()})
        for tfidf, view in zip(self._parts, self._views(train), strict=True):
            tfidf.fit(view)

    def features(self, examples: Examples) -> csr_matrix:
        views = zip(self._parts, self._views(examples), strict=True)
        bigrams, *sides = (tfidf.transform(view) for tfidf, view in views)
        return hstack([super().features(examples), bigrams, *(x * _SIDE for x in sides)], "csr")

    def save_features(self, folder: Path) -> None:
        super().save_features(folder)
        # The model keeps its own list, because a later release may ship another.
        write_json(folder / "combined.json", {"emotions": self._emotions, "edges": self._edges})
        for place, tfidf in enumerate(self._parts):
            tfidf.save(folder / f"part-{place}.npz")

    def load_features(self, folder: Path) -> None:
        super().load_features(folder)
        self._know(**read_json(folder / "combined.json"))
        for place, tfidf in enumerate(self._parts):
            tfidf.load(folder / f"part-{place}.npz")

    def _know(self, emotions: dict[str, str], edges: dict[str, list[float]]) -> None:
        self._emotions, self._edges = emotions, edges
        self._finder = Phrases(emotions.items(), in_compounds=True)
        most = self.settings.vocabulary
        self._parts = [Tfidf("characters", (2, 2), most=most), Tfidf()]
        self._parts += [Tfidf(most=most) for _ in edges]

    def _views(self, examples: Examples) -> list[Examples]:
        """The texts, the names of the emotions in each, and each column, all as texts to count."""
        found = (self._finder.find(split(text)) for text in examples.texts)
        views = [[" ".join(emotion for _, emotion in pairs) for pairs in found]]
        for name, edges in self._edges.items():
            values = examples.columns.get(name) or [""] * len(examples)
            views.append([_described(value, edges) for value in values])
        return [examples, *(Examples(view, memory=examples.memory) for view in views)]


def _emotion_words() -> dict[str, str]:
    lines = files(__package__).joinpath("emotion_words.txt").read_text("utf-8").splitlines()
    lists = (line.split() for line in lines if line and not line.startswith("#"))
    return {word: emotion.rstrip(":") for emotion, *listed in lists for word in listed}


def _number(value: str) -> float | None:
    with suppress(ValueError):
        if math.isfinite(float(value)):
            return float(value)
    return None


def _edges(values: Sequence[str]) -> list[float]:
    """Where a column's numbers are cut into ranges."""
    numbers = [number for number in map(_number, values) if number is not None]
    if len(set(numbers)) > _FEW_NUMBERS:
        numbers = np.quantile(numbers, np.arange(_RANGES) / _RANGES, method="lower").tolist()
    return sorted(set(numbers))[1:]


def _described(value: str, edges: list[float]) -> str:
    number = _number(value)
    return value if number is None else f"range{bisect_right(edges, number)}"
