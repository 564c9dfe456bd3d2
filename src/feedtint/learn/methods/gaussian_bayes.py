"""Gaussian naive Bayes on TF-IDF. scikit-learn's needs a dense matrix; this one stays sparse."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.base import Scores
from feedtint.learn.methods.counted import Counting, OnTfidf
from feedtint.learn.methods.steps import Arrays
from feedtint.learn.settings import need


@dataclass(frozen=True)
class Settings(Counting):
    smoothing: float = 0.1
    """The share of the largest variance that is added to every variance."""

    def __post_init__(self) -> None:
        super().__post_init__()
        need("smoothing", self.smoothing, self.smoothing >= 1e-12, "1e-12 or more")


class GaussianBayes(OnTfidf[Settings]):
    DEFAULTS = Settings()
    GRID = ({"smoothing": 0.1}, {"smoothing": 1.0}, {"smoothing": 0.01})

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        matrix = matrix.astype(np.float64)
        squares = matrix.power(2)
        members = csr_matrix((train.weights, (train.labels, np.arange(len(train)))))
        sizes = np.bincount(train.labels, train.weights)
        means = (members @ matrix).T.toarray(order="C") / sizes
        variances = ((members @ squares).T.toarray(order="C") / sizes - means**2).clip(0)
        largest = (squares.mean(0) - np.square(matrix.mean(0))).max()
        # Texts that are all alike have no variance at all.
        variances += self.settings.smoothing * max(largest, 1e-9)
        # The log density, multiplied out, is a sum over a text's own words and a constant.
        constant = -0.5 * (np.log(variances) + means**2 / variances).sum(0) + np.log(sizes)
        return {
            "weights": (means / variances).astype(np.float32),
            "of_squares": (-0.5 / variances).astype(np.float32),
            "bias": constant - constant.max(),
        }

    def classify(self, matrix: csr_matrix) -> Scores:
        scores: Scores = super().classify(matrix) + matrix.power(2) @ self.arrays["of_squares"]
        return scores
