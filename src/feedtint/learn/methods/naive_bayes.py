"""Multinomial naive Bayes on TF-IDF."""

from dataclasses import dataclass

from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.counted import Counting, OnTfidf
from feedtint.learn.methods.steps import Arrays, fitted, linear
from feedtint.learn.settings import need


@dataclass(frozen=True)
class Settings(Counting):
    alpha: float = 0.3
    """Added to each word's count in each class."""

    def __post_init__(self) -> None:
        super().__post_init__()
        need("alpha", self.alpha, self.alpha > 0, "above 0")


class NaiveBayes(OnTfidf[Settings]):
    DEFAULTS = Settings()
    GRID = ({"alpha": 0.3}, {"alpha": 1.0}, {"alpha": 0.1}, {"alpha": 0.03})

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        from sklearn.naive_bayes import MultinomialNB

        bayes = fitted(MultinomialNB(alpha=self.settings.alpha), matrix, train)
        return linear(bayes.feature_log_prob_, bayes.class_log_prior_)
