"""The shipped models as sources of features. A trained model keeps its own copy of their files."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.attitudes import AttitudeModel
from feedtint.encoder.runtime import Encoder
from feedtint.encoder.session import WEIGHTS
from feedtint.formats.rows import batched
from feedtint.learn.examples import Examples
from feedtint.text.posts import split_post

OPENING = 180
"""How many of a long text's words and marks the encoder reads."""
_OPENING_CHARACTERS = 2000


class FrozenEncoder(Encoder):
    """Made with no folder to train, and with the model's folder to load what `save` put there."""

    def __init__(self, folder: Path = WEIGHTS, threads: int | None = None) -> None:
        super().__init__(folder, threads)
        self._folder = folder

    def opening(self, text: str) -> list[str]:
        return self.tokenizer.separate(split_post(text[:_OPENING_CHARACTERS]))[:OPENING]

    def features(self, examples: Examples, heads: Sequence[str]) -> NDArray[np.float32]:
        """The vector, then the root of each head's probabilities, which lets small ones count."""

        def encode(texts: list[str]) -> list[NDArray[np.float16]]:
            found: list[NDArray[np.float16]] = []
            for batch in batched(texts):
                scores = self.scores(list(map(self.opening, batch)), ["vector", *heads])
                parts = [scores["vector"], *(np.sqrt(scores[head]) for head in heads)]
                found.extend(np.hstack(parts).astype(np.float16))
            return found

        return np.array(examples.each(("encoder", self._folder, *heads), encode), np.float32)

    def save(self, folder: Path) -> None:
        _copy(self._folder, folder, "encoder", "heads")


class FrozenAttitudes(AttitudeModel):
    def __init__(self, folder: Path = WEIGHTS, threads: int | None = None) -> None:
        super().__init__(folder, threads)
        self._folder = folder

    def features(self, examples: Examples) -> NDArray[np.float32]:
        return np.array(examples.each(("attitudes", self._folder), self._logits), np.float32)

    def save(self, folder: Path) -> None:
        _copy(self._folder, folder, "attitudes")

    def _logits(self, texts: list[str]) -> list[NDArray[np.float32]]:
        return self.pooled_logits([text[:_OPENING_CHARACTERS] for text in texts])


def _copy(source: Path, target: Path, *models: str) -> None:
    for name in (f"{model}.{ending}" for model in models for ending in ("json", "onnx")):
        shutil.copyfile(source / name, target / name)
