"""A linear classifier on TF-IDF, fitted by stochastic gradient descent."""

from dataclasses import dataclass

from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.methods.counted import Counting, OnTfidf
from feedtint.learn.methods.steps import Arrays, fitted, linear
from feedtint.learn.settings import need

LOSSES = ("modified_huber", "hinge", "log_loss")


@dataclass(frozen=True)
class Settings(Counting):
    alpha: float = 1e-3
    """The strength of the penalty on large weights."""
    loss: str = "modified_huber"

    def __post_init__(self) -> None:
        super().__post_init__()
        need("alpha", self.alpha, self.alpha > 0, "above 0")
        need("loss", self.loss, self.loss in LOSSES, f"one of {', '.join(LOSSES)}")


class Sgd(OnTfidf[Settings]):
    DEFAULTS = Settings()
    GRID = ({"alpha": 1e-3}, {"alpha": 2e-4}, {"alpha": 4e-5})

    def fit_classifier(self, matrix: csr_matrix, train: Examples) -> Arrays:
        from sklearn.linear_model import SGDClassifier

        learner = SGDClassifier(
            self.settings.loss, alpha=self.settings.alpha, random_state=self.seed
        )
        fitted(learner, matrix, train)
        return linear(learner.coef_, learner.intercept_)
