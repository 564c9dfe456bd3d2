"""A user's model as the pipeline uses it: for a house style, or for one more prediction."""

import os
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from feedtint.emojis.catalogue import qualified
from feedtint.encoder.reading import Reading
from feedtint.errors import FeedtintError
from feedtint.learn.emoji_labels import is_emotion
from feedtint.learn.model import load
from feedtint.learn.scope import Subject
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

    def read(self, texts: Sequence[str], subjects: Sequence[Subject]) -> list[Reading]:
        """Scores under `house` and `house_emotion`. A key left out leaves feedtint to choose."""
        return list(map(self._reading, texts, subjects, self._model.probabilities(texts)))

    def _reading(self, text: str, subject: Subject, scores: NDArray[np.float64]) -> Reading:
        kinds = {"house": scores * ~self._emotions}
        # Each kind had an example for each row that has it, so this is "more often than not".
        if usual := scores[self._emotions].sum() >= kinds["house"].sum() / 2:
            kinds["house_emotion"] = scores * self._emotions
        found = ((key, self._ranked(text, subject, part)) for key, part in kinds.items())
        reading = {key: ranked for key, ranked in found if ranked}
        if reading and not usual and self._split != "topic":
            reading["house_emotion"] = {}
        return reading

    def _ranked(self, text: str, subject: Subject, scores: NDArray[np.float64]) -> dict[str, float]:
        """The best few of one kind, as shares of that kind; none where the style gives way."""
        if not scores.any():
            return {}
        model, shares = self._model, (scores / scores.sum()).round(4)
        best = [n for n in np.argsort(-scores, kind="stable")[:RANKED] if scores[n]]
        scope = model.scopes.get(model.labels[best[0]])
        if shares[best[0]] < model.threshold or (scope and not scope.covers(text, subject)):
            return {}
        ranked: dict[str, float] = {}
        for n in best:
            # A column's labels are as the user wrote them, perhaps with a skin tone.
            ranked.setdefault(qualified(model.labels[n]), float(shares[n]))
        return ranked
