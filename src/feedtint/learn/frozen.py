"""The shipped models as sources of features. A trained model keeps its own copy of their files."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.attitudes import AttitudeModel
from feedtint.encoder.marking import passages
from feedtint.encoder.runtime import Encoder
from feedtint.encoder.session import WEIGHTS, in_batches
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
                scores = self._scores(list(map(self.opening, batch)), ["vector", *heads])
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
        """The mean and the maximum of every head's logits, over the tokens of the first passage."""
        return np.array(examples.each(("attitudes", self._folder), self._logits), np.float32)

    def save(self, folder: Path) -> None:
        _copy(self._folder, folder, "attitudes")

    def _logits(self, texts: list[str]) -> list[NDArray[np.float32]]:
        firsts = [passages(x[:_OPENING_CHARACTERS], [], self._tokenizer)[0].ids for x in texts]
        found: dict[int, NDArray[np.float32]] = {}

        def run(rows: list[int]) -> None:
            ids = np.array([firsts[row] for row in rows], np.int64)
            outputs = self._session.run(list(self._heads), {"ids": ids, "marks": 0 * ids})
            logits = np.concatenate(outputs, 2)
            found.update(zip(rows, np.hstack([logits.mean(1), logits.max(1)]), strict=True))

        in_batches(map(len, firsts), run, self._threads)
        return [found[row] for row in range(len(texts))]


def _copy(source: Path, target: Path, *models: str) -> None:
    for name in (f"{model}.{ending}" for model in models for ending in ("json", "onnx")):
        shutil.copyfile(source / name, target / name)
