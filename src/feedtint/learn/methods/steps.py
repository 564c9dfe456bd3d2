"""Methods of two steps: texts become features, and a classifier of plain arrays scores those."""

import warnings
from abc import abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.base import Method, S, Scores
from feedtint.learn.storage import read_arrays, write_arrays

Arrays = dict[str, NDArray[Any]]


class TwoSteps(Method[S]):
    """scikit-learn only trains. A fresh model predicts from the same arrays as a loaded one."""

    @abstractmethod
    def fit_features(self, train: Examples) -> None: ...

    @abstractmethod
    def features(self, examples: Examples) -> csr_matrix:
        """Sparse even when full: a dense product rounds a row differently in another batch."""

    @abstractmethod
    def save_features(self, folder: Path) -> None: ...

    @abstractmethod
    def load_features(self, folder: Path) -> None: ...

    @abstractmethod
    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays: ...

    def classify(self, matrix: csr_matrix) -> Scores:
        """Unless a method says otherwise, its arrays are those of `linear`."""
        scores: Scores = matrix @ self.arrays["weights"] + self.arrays["bias"]
        return scores

    def fit(self, train: Examples, validation: Examples | None = None) -> None:
        self.fit_features(train)
        self.arrays = self.fit_classifier(self.features(train), train)

    def scores(self, examples: Examples) -> Scores:
        if not len(examples):
            return np.zeros((0, self.classes))
        return self.classify(self.features(examples))

    def save(self, folder: Path) -> None:
        self.save_features(folder)
        write_arrays(folder / "classifier.npz", **self.arrays)

    def load(self, folder: Path) -> None:
        self.load_features(folder)
        self.arrays = read_arrays(folder / "classifier.npz")


def fitted(estimator: Any, matrix: csr_matrix, train: Examples) -> Any:
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings():
        # Validation shows how good the fit is, and training has its own warning of thin classes.
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        return estimator.fit(matrix, train.labels, sample_weight=train.weights)


def linear(weights: NDArray[Any], bias: NDArray[Any]) -> Arrays:
    """From scikit-learn's row for each class, or its one row for two classes."""
    if len(bias) == 1:
        weights, bias = np.vstack([-weights, weights]), np.hstack([-bias, bias])
    return {"weights": np.ascontiguousarray(weights.T, np.float32), "bias": bias.astype(np.float32)}


def linear_svm(matrix: csr_matrix, train: Examples, c: float, seed: int) -> Arrays:
    from sklearn.svm import LinearSVC

    svm = fitted(
        LinearSVC(C=c, dual=True, tol=0.01, max_iter=200, random_state=seed), matrix, train
    )
    return linear(svm.coef_, svm.intercept_)


def unit_rows(matrix: Any) -> csr_matrix:
    """Scale each row to length 1. An empty row stays empty."""
    rows = csr_matrix(matrix, dtype=np.float32, copy=True)
    rows.eliminate_zeros()
    owners = np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))
    rows.data /= np.sqrt(np.bincount(owners, rows.data.astype(float) ** 2))[owners]
    return rows
