"""The shipped encoder as a source of vectors. A model keeps its own copy of the files."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.runtime import Encoder
from feedtint.encoder.session import WEIGHTS
from feedtint.learn.examples import Examples
from feedtint.text.posts import split_post


class FrozenEncoder:
    """Made with no folder to train, and with the model's folder to load what `save` put there."""

    def __init__(self, folder: Path = WEIGHTS, threads: int | None = None) -> None:
        self._folder = folder
        self.encoder = Encoder(folder, threads)

    def vectors(self, examples: Examples) -> NDArray[np.float32]:
        return np.array(examples.each(("vectors", self._folder), self._encode))

    def save(self, folder: Path) -> None:
        for name in ("encoder.json", "encoder.onnx", "heads.json", "heads.onnx"):
            shutil.copyfile(self._folder / name, folder / name)

    def _encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        separate = self.encoder.tokenizer.separate
        return self.encoder.vectors([separate(split_post(text)) for text in texts])
