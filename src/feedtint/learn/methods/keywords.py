"""A linear SVM that sees only the keywords of each class."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import rel_entr

from feedtint.learn.examples import Examples
from feedtint.learn.methods import svm
from feedtint.learn.methods.steps import unit_rows
from feedtint.learn.settings import need
from feedtint.learn.storage import read_arrays, write_arrays


@dataclass(frozen=True)
class Settings(svm.Settings):
    keywords: int = 200
    """The most for each class."""

    def __post_init__(self) -> None:
        super().__post_init__()
        need("keywords", self.keywords, self.keywords >= 1, "1 or more")


class Keywords(svm.WithSvm[Settings]):
    """Words are ranked by the log-likelihood ratio of their use inside a class and outside it."""

    DEFAULTS = Settings()
    GRID = ({"keywords": 200}, {"keywords": 50}, {"keywords": 800})

    def fit_features(self, train: Examples) -> None:
        super().fit_features(train)
        present = self.tfidf.counts(train).sign()
        everywhere = present.getnnz(0)
        overall, chosen = everywhere / len(train), []
        for label in range(self.classes):
            rows = present[train.labels == label]
            inside, size = rows.getnnz(0), rows.shape[0]
            ratio = sum(
                rel_entr(texts, total * overall) + rel_entr(total - texts, total * (1 - overall))
                for texts, total in ((inside, size), (everywhere - inside, len(train) - size))
            )
            typical = np.flatnonzero(inside / size >= overall)
            ranked = typical[np.argsort(-np.asarray(ratio)[typical], kind="stable")]
            chosen.append(ranked[: self.settings.keywords])
        self.columns = np.unique(np.concatenate(chosen))

    def features(self, examples: Examples) -> csr_matrix:
        return unit_rows(super().features(examples)[:, self.columns])

    def save_features(self, folder: Path) -> None:
        super().save_features(folder)
        write_arrays(folder / "keywords.npz", columns=self.columns)

    def load_features(self, folder: Path) -> None:
        super().load_features(folder)
        self.columns = read_arrays(folder / "keywords.npz")["columns"]
