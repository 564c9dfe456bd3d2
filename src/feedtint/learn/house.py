"""A user's model as the pipeline uses it: for a house style, or for one more prediction."""

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.reading import Reading
from feedtint.errors import FeedtintError
from feedtint.learn.emoji_labels import is_emotion
from feedtint.learn.model import load
from feedtint.tint import Prediction

RANKED = 24


class House:
    def __init__(self, folder: str | os.PathLike[str], threads: int | None) -> None:
        self._model = model = load(folder, threads=threads)
        if model.columns:
            raise FeedtintError(
                f"{folder} needs the columns {', '.join(model.columns)} beside each text; "
                "use it with `feedtint predict`"
            )
        self.is_style = model.emoji
        self._split = model.labelling.split
        self._emotions = np.array([bool(self._split) and is_emotion(x) for x in model.labels])

    def predict(self, texts: Sequence[str]) -> list[Prediction | None]:
        return self._model.predict(texts)

    def read(self, texts: Sequence[str]) -> list[Reading]:
        """Scores under `house` and `house_emotion`. A key left out leaves feedtint to choose."""
        return [self._reading(scores) for scores in self._model.probabilities(texts)]

    def _reading(self, scores: NDArray[np.float64]) -> Reading:
        subjects, emotions = scores * ~self._emotions, scores * self._emotions
        reading = {"house": ranked} if (ranked := self._ranked(subjects)) else {}
        if self._split != "topic" and (reading or self._split):
            # Each kind had an example for each row that has it, so this is "more often than not".
            usual = emotions.sum() >= subjects.sum() / 2
            reading["house_emotion"] = self._ranked(emotions) if usual else {}
        return reading

    def _ranked(self, scores: NDArray[np.float64]) -> dict[str, float]:
        """The best few of one kind, as shares of that kind; none where the model abstains."""
        if not scores.any():
            return {}
        shares = (scores / scores.sum()).round(4)
        best = [n for n in np.argsort(-scores, kind="stable")[:RANKED] if scores[n]]
        sure = shares[best[0]] >= self._model.threshold
        return {self._model.labels[n]: float(shares[n]) for n in best} if sure else {}
