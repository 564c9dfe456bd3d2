"""What the methods that read a TF-IDF of words have in common."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.steps import TwoSteps
from feedtint.learn.settings import need
from feedtint.learn.tfidf import Tfidf


@dataclass(frozen=True)
class Counting:
    ngrams: int = 1
    """The longest run of words that is counted as one."""
    vocabulary: int = 30_000

    def __post_init__(self) -> None:
        need("ngrams", self.ngrams, 1 <= self.ngrams <= 5, "from 1 to 5")
        need("vocabulary", self.vocabulary, self.vocabulary >= 1, "1 or more")


S = TypeVar("S", bound=Counting)


class OnTfidf(TwoSteps[S]):
    def fit_features(self, train: Examples) -> None:
        self.tfidf = self._blank().fit(train)

    def features(self, examples: Examples) -> csr_matrix:
        return self.tfidf.transform(examples)

    def save_features(self, folder: Path) -> None:
        self.tfidf.save(folder / "words.npz")

    def load_features(self, folder: Path) -> None:
        self.tfidf = self._blank().load(folder / "words.npz")

    def _blank(self) -> Tfidf:
        return Tfidf("words", (1, self.settings.ngrams), most=self.settings.vocabulary)
