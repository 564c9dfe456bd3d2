"""A support vector machine with a sigmoid kernel on TF-IDF, one for each pair of classes."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods import svm
from feedtint.learn.methods.base import Scores
from feedtint.learn.methods.counted import OnTfidf
from feedtint.learn.methods.steps import Arrays, fitted
from feedtint.learn.settings import need

_CELLS = 4_000_000
"""The most numbers held at once while predicting."""
_MEAN = 3


@dataclass(frozen=True)
class Settings(svm.Settings):
    c: float = 1.0
    gamma: float = 1.0
    """The kernel of two texts is tanh(gamma × their cosine)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        need("gamma", self.gamma, self.gamma > 0, "above 0")


class SigmoidSvm(OnTfidf[Settings]):
    """It has no grid, because one fit takes time that grows with the square of the rows."""

    DEFAULTS = Settings()

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        from sklearn.svm import SVC

        learner = SVC(kernel="sigmoid", C=self.settings.c, gamma=self.settings.gamma)
        fitted(learner, matrix, train)
        vectors = matrix[learner.support_].T.tocsr()
        # scikit-learn turns the signs round when there are two classes.
        sign = -1 if self.classes == 2 else 1
        bias = np.zeros((self.classes, self.classes), np.float32)
        bias[np.triu_indices(self.classes, 1)] = sign * learner.intercept_
        # A support vector has a weight against each other class, signed for the earlier of the two.
        duals = sign * learner.dual_coef_.T.toarray()
        blocks = np.split(duals, np.cumsum(learner.n_support_)[:-1])
        against = [np.hstack([-x[:, :i], x[:, :1] * 0, x[:, i:]]) for i, x in enumerate(blocks)]
        return {
            "values": vectors.data,
            "columns": vectors.indices,
            "starts": vectors.indptr,
            "sizes": learner.n_support_,
            "against": np.vstack(against).astype(np.float32),
            "bias": bias - bias.T,
        }

    def classify(self, matrix: csr_matrix) -> Scores:
        arrays = self.arrays
        shape = matrix.shape[1], len(arrays["against"])
        vectors = csr_matrix((arrays["values"], arrays["columns"], arrays["starts"]), shape=shape)
        step = max(1, _CELLS // max(shape[1], self.classes**2))
        parts = (matrix[start : start + step] for start in range(0, matrix.shape[0], step))
        return np.vstack([self._duels(part @ vectors) for part in parts])

    def _duels(self, cosines: csr_matrix) -> Scores:
        """Each class's margin over its strongest rival. A count of wins would not show doubt."""
        cosines.data = np.tanh(self.settings.gamma * cosines.data)
        kernel, ends = cosines.tocsc(), np.cumsum(self.arrays["sizes"])
        spans = map(slice, ends - self.arrays["sizes"], ends)
        pulls = np.stack([kernel[:, span] @ self.arrays["against"][span] for span in spans], 1)
        margins = pulls - pulls.transpose(0, 2, 1) + self.arrays["bias"]
        mean = margins.sum(2) / (self.classes - 1)
        np.einsum("rcc->rc", margins)[:] = np.inf
        worst = margins.min(2)
        # The mean margin tells the also-rans apart. Capped at the winner's, it cannot unseat it.
        cap = np.take_along_axis(mean, worst.argmax(1, keepdims=True), 1)
        scores: Scores = worst + _MEAN * np.minimum(mean, cap)
        return scores
