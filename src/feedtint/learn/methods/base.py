"""The one interface of every method.

@dataclass(frozen=True)
class Settings:
    alpha: float = 1.0

class Bayes(Method[Settings]):
    DEFAULTS = Settings()
    GRID = ({"alpha": 1.0}, {"alpha": 0.1})

    def fit(self, train, validation=None): ...
    def scores(self, examples): ...
    def save(self, folder): ...
    def load(self, folder): ...

`learn.tuning.tuned` chooses from the grid and calibrates; `learn.storage` writes the files.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from feedtint.learn.examples import Examples

Scores = NDArray[np.floating[Any]]
"""A row for each text, and a column for each class."""
S = TypeVar("S")


class Method(ABC, Generic[S]):
    """Once fitted or loaded, a method does not change, so threads can share it."""

    DEFAULTS: S
    """A frozen dataclass of int, float, bool and str fields. It checks them in __post_init__."""
    GRID: ClassVar[Sequence[Mapping[str, Any]]] = ()
    """A few changes to the defaults, to choose among on validation rows. The first wins a tie."""
    BY_LOSS: ClassVar[bool] = False
    """Choose by calibrated log loss, which is steadier than macro-F1 where scores are smooth."""

    def __init__(
        self, settings: S, classes: int, *, seed: int = 0, threads: int | None = None
    ) -> None:
        """Do no work here, and import no extra: loading a saved model comes this way too."""
        self.settings = settings
        self.classes = classes
        self.seed = seed
        self.threads = threads
        self.temperature = 1.0
        """Divides the scores. It is fitted on validation rows, so that probabilities are honest."""
        self.history: list[dict[str, float]] = []
        """For each epoch: epoch, loss and, where known, validation_loss and validation_accuracy."""

    @abstractmethod
    def fit(self, train: Examples, validation: Examples | None = None) -> None:
        """Learn from `train`, with its weights. Every class is in it, some perhaps only once.

        `validation` may only steer, as in early stopping. Record what it decided, such as the
        number of epochs, by replacing `self.settings`: `refitted` has no validation rows.
        """

    @abstractmethod
    def scores(self, examples: Examples) -> Scores:
        """Finite logits, margins or log-probabilities. A text's do not depend on its neighbours."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write JSON, arrays or ONNX into the folder. Settings and temperature are saved for it."""

    @abstractmethod
    def load(self, folder: Path) -> None:
        """Read what `save` wrote. No file's name may come from the folder's own contents."""

    @classmethod
    def reads_columns(cls, settings: S) -> bool:
        """Whether it learns from the examples' metadata, and so needs it to predict."""
        return False

    def word_weights(self, text: str) -> list[tuple[str, float]] | None:
        """Each word with its share of the attention, from a method that has any."""
        return None

    def probabilities(self, examples: Examples) -> NDArray[np.float64]:
        return softmax(self.scores(examples) / self.temperature)

    def refitted(self, train: Examples) -> Self:
        """A new method with all that validation chose for this one, fitted on other rows."""
        other = type(self)(self.settings, self.classes, seed=self.seed, threads=self.threads)
        other.fit(train)
        other.temperature = self.temperature
        return other


def softmax(scores: Scores) -> NDArray[np.float64]:
    odds: NDArray[np.float64] = np.exp(scores - scores.max(1, keepdims=True), dtype=np.float64)
    odds /= odds.sum(1, keepdims=True)
    return odds
