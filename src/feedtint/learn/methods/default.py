"""The shipped encoder's vectors and scores, word and character TF-IDF, and a linear head."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, hstack

from feedtint.encoder.session import WEIGHTS
from feedtint.learn.examples import Examples
from feedtint.learn.frozen import FrozenAttitudes, FrozenEncoder
from feedtint.learn.linear import Floats, Linear, fitted
from feedtint.learn.methods.base import Method, Scores
from feedtint.learn.settings import need
from feedtint.learn.storage import read_arrays, write_arrays
from feedtint.learn.tfidf import Tfidf

HEADS = ("emoji", "topic", "reader_emotion", "gravity", "writer_emotion", "sentiment")
# The mean squared length that each kind of feature is given. That of the words is 1.
VECTOR, EMOJI, OTHER_HEADS, ATTITUDES, CHARACTERS, BIAS = 1.0, 0.5, 0.3, 1.0, 1.5, 0.25
MOST_WEIGHTS = 8_000_000


@dataclass(frozen=True)
class Settings:
    c: float = 0.3
    """The cost of a mistake on a training row. Less gives a smoother model."""
    vocabulary: int = 100_000
    """The most n-grams of words, and of characters."""
    attitudes: str = "auto"
    """Whether the attitude model reads each text too. It is three times the encoder's work."""

    def __post_init__(self) -> None:
        need("c", self.c, 1e-4 <= self.c <= 100, "0.0001 to 100")
        need("vocabulary", self.vocabulary, self.vocabulary > 0, "1 or more")
        known = self.attitudes in ("auto", "yes", "no")
        need("attitudes", self.attitudes, known, "auto, yes or no")


class Default(Method[Settings]):
    DEFAULTS = Settings()
    GRID = ({"c": 0.3}, {"c": 0.12}, {"c": 1.0})
    BY_LOSS = True

    def fit(self, train: Examples, validation: Examples | None = None) -> None:
        self._encoder = FrozenEncoder(WEIGHTS, self.threads)
        if self.settings.attitudes == "auto":
            feeling = self._is_about_feeling(train)
            self.settings = replace(self.settings, attitudes="yes" if feeling else "no")
        self._open(WEIGHTS)
        for tfidf in self._tfidf.values():
            tfidf.fit(train)
        dense = self._dense(train)
        self._centre = dense.mean(0)
        dense -= self._centre
        self._scale = self._scales(np.einsum("ij,ij->j", dense, dense) / len(dense))
        dense *= self._scale
        costs = train.weights * self.settings.c
        head = fitted(dense, self._sparse(train), train.labels, costs, self.classes, self.seed)
        # Rounded now as they will be when saved, so that a loaded model predicts the same.
        self._head = Linear(head.dense, head.sparse.astype(np.float16).astype(np.float32))

    def scores(self, examples: Examples) -> Scores:
        dense = (self._dense(examples) - self._centre) * self._scale
        margins = self._head.scores(dense, self._sparse(examples))
        # Among many classes, margins behave as probabilities do, so their logs calibrate better.
        sharpness = min(self.classes / 2, 20)
        logs: Scores = np.log(np.logaddexp(0, sharpness * margins) / sharpness + 0.003)
        return logs

    def save(self, folder: Path) -> None:
        self._encoder.save(folder)
        if self._attitudes:
            self._attitudes.save(folder)
        for name, tfidf in self._tfidf.items():
            tfidf.save(folder / f"{name}.npz")
        weights = {"dense": self._head.dense, "sparse": self._head.sparse.astype(np.float16)}
        write_arrays(folder / "linear.npz", centre=self._centre, scale=self._scale, **weights)

    def load(self, folder: Path) -> None:
        self._encoder = FrozenEncoder(folder, self.threads)
        self._open(folder)
        for name, tfidf in self._tfidf.items():
            tfidf.load(folder / f"{name}.npz")
        arrays = read_arrays(folder / "linear.npz")
        self._centre, self._scale = arrays["centre"], arrays["scale"]
        self._head = Linear(arrays["dense"], arrays["sparse"].astype(np.float32))

    def _open(self, folder: Path) -> None:
        deep = self.settings.attitudes == "yes"
        self._attitudes = FrozenAttitudes(folder, self.threads) if deep else None
        most = min(self.settings.vocabulary, MOST_WEIGHTS // self.classes)
        self._tfidf = {
            "words": Tfidf("words", (1, 2), most=most),
            "characters": Tfidf("characters", (1, 5), least=2, most=most),
        }

    def _dense(self, examples: Examples) -> Floats:
        dense = self._encoder.features(examples, HEADS)
        return np.hstack([dense, self._attitudes.features(examples)]) if self._attitudes else dense

    def _sparse(self, examples: Examples) -> csr_matrix:
        words, characters = (tfidf.transform(examples) for tfidf in self._tfidf.values())
        bias = csr_matrix(np.full((len(examples), 1), BIAS**0.5))
        return hstack([words, characters * CHARACTERS**0.5, bias], "csr", np.float32)

    def _scales(self, variances: Floats) -> Floats:
        """Vectors and logits are standardised one by one, and each head's scores as a whole."""
        emoji, *others = (len(self._encoder.heads[head]) for head in HEADS)
        width = self._encoder.width
        parts = np.split(variances + 1e-6, np.cumsum([width, emoji, sum(others)]))
        squares = [
            VECTOR / (parts[0] * width),
            np.full(emoji, EMOJI / parts[1].sum()),
            np.full(sum(others), OTHER_HEADS / parts[2].sum()),
            ATTITUDES / (parts[3] * len(parts[3])),
        ]
        return np.asarray(np.sqrt(np.concatenate(squares)), np.float32)

    def _is_about_feeling(self, train: Examples) -> bool:
        """Whether the labels follow the encoder's sentiment, and more than they do its topic."""
        sizes = [len(self._encoder.heads[head]) for head in HEADS]
        scores = self._encoder.features(train, HEADS)[:, -sum(sizes) :]
        heads = dict(zip(HEADS, np.split(scores, np.cumsum(sizes[:-1]), axis=1), strict=True))
        sentiment, topic = (_explained(heads[x], train.labels) for x in ("sentiment", "topic"))
        return sentiment > max(0.1, 1.5 * topic)


def _explained(values: Floats, labels: NDArray[np.int64]) -> float:
    """The share of the variance that the labels explain, beyond chance."""
    parts = [values[labels == label] for label in np.unique(labels)]
    within = sum(part.var(0).sum() * len(part) for part in parts)
    total = values.var(0, ddof=1).sum() * (len(values) - len(parts))
    return float(1 - within / total) if total else 0.0
