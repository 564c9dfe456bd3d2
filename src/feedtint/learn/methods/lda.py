"""A linear SVM on each text's mixture of topics, found by latent Dirichlet allocation."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import digamma

from feedtint.cleaning.tokens import remove_stop_words
from feedtint.learn.examples import Examples
from feedtint.learn.methods import svm
from feedtint.learn.methods.steps import unit_rows
from feedtint.learn.settings import need
from feedtint.learn.storage import read_arrays, write_arrays
from feedtint.learn.words import words

_STEPS = 30
_CELLS = 500_000


@dataclass(frozen=True)
class Settings(svm.Settings):
    vocabulary: int = 10_000
    c: float = 1.0
    topics: int = 50
    epochs: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        need("topics", self.topics, 2 <= self.topics <= 1000, "from 2 to 1000")
        need("epochs", self.epochs, self.epochs >= 1, "1 or more")


class Lda(svm.WithSvm[Settings]):
    DEFAULTS = Settings()

    def fit_features(self, train: Examples) -> None:
        from sklearn.decomposition import LatentDirichletAllocation

        # Stop words would lead every topic. Left out of the vocabulary, they are never counted.
        super().fit_features(Examples([remove_stop_words(" ".join(words(x))) for x in train.texts]))
        lda = LatentDirichletAllocation(
            self.settings.topics,
            max_iter=self.settings.epochs,
            max_doc_update_iter=_STEPS,
            random_state=self.seed,
        )
        # With no words at all, the perplexity that it works out at the end is 0 / 0.
        with np.errstate(invalid="ignore"):
            lda.fit(self.tfidf.counts(train).astype(np.float64))
        self.topics = np.ascontiguousarray(lda.exp_dirichlet_component_.T, np.float32)

    def features(self, examples: Examples) -> csr_matrix:
        # The root lets a text's lesser topics count too.
        return unit_rows(np.sqrt(self.topic_counts(self.tfidf.counts(examples))))

    def topic_counts(self, counts: csr_matrix) -> NDArray[np.float64]:
        """How many of each text's words come from each topic, by variational inference."""
        texts, topics = counts.shape[0], self.settings.topics
        if texts > 1 and counts.nnz * topics > _CELLS:
            halves = counts[: texts // 2], counts[texts // 2 :]
            return np.vstack([self.topic_counts(half) for half in halves])
        owners = np.repeat(np.arange(texts), np.diff(counts.indptr))
        likelihoods = self.topics[counts.indices].astype(np.float64)
        cells = np.ones(counts.nnz), np.arange(counts.nnz), counts.indptr
        shares = csr_matrix(cells, shape=(texts, counts.nnz))
        found = np.ones((texts, topics))
        # Every text takes the same number of steps, so that its neighbours do not matter.
        for _ in range(_STEPS):
            odds = np.exp(digamma(found + 1 / topics))
            shares.data = counts.data / (np.einsum("wt,wt->w", odds[owners], likelihoods) + 1e-100)
            found = odds * (shares @ likelihoods)
        return found

    def save_features(self, folder: Path) -> None:
        super().save_features(folder)
        write_arrays(folder / "topics.npz", topics=self.topics)

    def load_features(self, folder: Path) -> None:
        super().load_features(folder)
        self.topics = read_arrays(folder / "topics.npz")["topics"]
