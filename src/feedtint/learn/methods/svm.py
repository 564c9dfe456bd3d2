"""A linear support vector machine on TF-IDF."""

from dataclasses import dataclass
from typing import TypeVar

from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.counted import Counting, OnTfidf
from feedtint.learn.methods.steps import Arrays, linear_svm
from feedtint.learn.settings import need


@dataclass(frozen=True)
class Settings(Counting):
    c: float = 0.3
    """The cost of a mistake on a training row."""

    def __post_init__(self) -> None:
        super().__post_init__()
        need("c", self.c, self.c > 0, "above 0")


S = TypeVar("S", bound=Settings)


class WithSvm(OnTfidf[S]):
    """Also for the methods that make something else of the words first."""

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        return linear_svm(matrix, train, self.settings.c, self.seed)


class Svm(WithSvm[Settings]):
    DEFAULTS = Settings()
    GRID = ({"c": 0.3}, {"c": 1.0}, {"c": 0.1})
