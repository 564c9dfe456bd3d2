"""A decision tree on TF-IDF."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.base import Scores
from feedtint.learn.methods.counted import Counting, OnTfidf
from feedtint.learn.methods.steps import Arrays, fitted
from feedtint.learn.settings import need


@dataclass(frozen=True)
class Settings(Counting):
    leaf: int = 1
    """The fewest rows in a leaf."""
    depth: int = 1000

    def __post_init__(self) -> None:
        super().__post_init__()
        need("leaf", self.leaf, self.leaf >= 1, "1 or more")
        need("depth", self.depth, 1 <= self.depth <= 100_000, "from 1 to 100000")


class Tree(OnTfidf[Settings]):
    DEFAULTS = Settings()
    GRID = ({"leaf": 1}, {"leaf": 5})

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        from sklearn.tree import DecisionTreeClassifier

        learner = DecisionTreeClassifier(
            min_samples_leaf=self.settings.leaf,
            max_depth=self.settings.depth,
            random_state=self.seed,
        )
        tree = fitted(learner, matrix, train).tree_
        shares, sizes = tree.value[:, 0], tree.n_node_samples[:, None]
        # One more row, spread over the classes, makes a leaf of one row less sure than one of 100.
        smoothed = (shares * sizes + 1 / self.classes) / (sizes + 1)
        leaves = tree.children_left < 0
        return {
            "children": np.column_stack([tree.children_left, tree.children_right]),
            "word": tree.feature.copy(),
            "threshold": tree.threshold.copy(),
            "leaf": np.cumsum(leaves) - 1,
            "scores": np.log(smoothed[leaves]).astype(np.float32),
        }

    def classify(self, matrix: csr_matrix) -> Scores:
        tree = self.arrays
        nodes, rows = np.zeros(matrix.shape[0], np.int64), np.arange(matrix.shape[0])
        for _ in range(self.settings.depth):
            rows = rows[tree["children"][nodes[rows], 0] >= 0]
            if not len(rows):
                break
            here = nodes[rows]
            values = np.asarray(matrix[rows, tree["word"][here]]).ravel()
            nodes[rows] = tree["children"][here, (values > tree["threshold"][here]).astype(int)]
        scores: Scores = tree["scores"][tree["leaf"][nodes]]
        return scores
