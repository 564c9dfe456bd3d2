"""Any of the methods as a scikit-learn estimator."""

import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from feedtint.errors import FeedtintError
from feedtint.learn.columns import as_label
from feedtint.learn.data import Labelled
from feedtint.learn.model import Model, load
from feedtint.learn.splits import split
from feedtint.learn.training import Plan, train


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """X is a list, array or series of texts. The parameters are those of `Plan`.

    `fit` sets some rows aside to choose settings and calibrate, then learns from all of them.
    """

    def __init__(
        self,
        method: str = "default",
        *,
        settings: Mapping[str, object] | None = None,
        balance: Literal["weights", "oversample", "none"] | None = None,
        threshold: float = 0.0,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        self.method = method
        self.settings = settings
        self.balance = balance
        self.threshold = threshold
        self.seed = seed
        self.threads = threads

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        plan = Plan(**self.get_params() | {"settings": self.settings or {}})
        y = column_or_1d(y, warn=True)
        if missing := [row for row, label in enumerate(y.tolist()) if not as_label(label)]:
            raise FeedtintError(f"y has no label in row {missing[0]}")
        check_classification_targets(y)
        values = () if groups is None else list(map(as_label, groups))
        data = Labelled(_texts(X), list(map(str, y.tolist())), group_values=values)
        model = train(data, plan, split(data, plan.seed, test=0))
        classes = np.unique(y)
        return self._hold(replace(model, report={**model.report, "classes": classes.tolist()}))

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """A column for each of `classes_`."""
        check_is_fitted(self)
        order = [self.model_.labels.index(str(label)) for label in self.classes_.tolist()]
        return self.model_.probabilities(_texts(X))[:, order]

    def predict(self, X: Any) -> NDArray[Any]:
        """With a threshold, a text that scores under it gets None."""
        probabilities = self.predict_proba(X)
        labels: NDArray[Any] = self.classes_[probabilities.argmax(1)]
        if self.threshold:
            labels = labels.astype(object)
            labels[probabilities.max(1).round(4) < self.threshold] = None
        return labels

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """Accuracy. Abstaining counts as a miss."""
        return float(np.average(self.predict(X) == column_or_1d(y), weights=sample_weight))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a model folder, as `feedtint train` does."""
        check_is_fitted(self)
        replace(self.model_, threshold=self.threshold).save(path)

    @classmethod
    def load(cls, path: str | os.PathLike[str], *, threads: int | None = None) -> Self:
        model = load(path, threads=threads)
        settings = dict(vars(model.method.settings))
        made = cls(model.name, settings=settings, threshold=model.threshold, threads=threads)
        return made._hold(model)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _hold(self, model: Model) -> Self:
        self.model_ = model
        self.classes_ = np.array(model.report.get("classes", model.labels))
        return self


def _texts(X: Any) -> list[str]:
    if isinstance(X, str):
        raise TypeError("X must be many texts, not one")
    texts: list[str] = column_or_1d(
        np.asarray(X if hasattr(X, "shape") else list(X), object)
    ).tolist()
    return texts
