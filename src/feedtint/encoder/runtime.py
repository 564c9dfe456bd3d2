"""Runs the encoder, and the light heads that read its vectors."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.reading import Reading
from feedtint.encoder.session import WEIGHTS, in_batches, open_model
from feedtint.encoder.tokenizer import BREAK, END, START, WINDOW, Tokenizer

WINDOW_STEP = 48
RANKED = 24
Scores = dict[str, NDArray[np.float32]]


class Encoder:
    def __init__(
        self, folder: Path = WEIGHTS, threads: int | None = None, gpu: bool = False
    ) -> None:
        card, self._session = open_model(folder, "encoder", gpu)
        light, self._light = open_model(folder, "heads", gpu)
        # A user's model folder brings its own encoder, which may be an older one.
        [self.width] = [x.shape[1] for x in self._session.get_outputs() if x.name == "vector"]
        self._own_heads = set(card["heads"])
        self.heads: dict[str, list[str]] = card["heads"] | light["heads"]
        leanings = card["leanings"] | light["leanings"]
        self._labels = {head: np.array(labels, object) for head, labels in self.heads.items()}
        self._leanings = {
            head: np.array([leanings.get(head, {}).get(x, 1) for x in labels], np.float32)
            for head, labels in self.heads.items()
        }
        self.tokenizer = Tokenizer(**card["tokenizer"])
        self._threads, self._gpu = threads, gpu

    def read(self, texts: Sequence[Sequence[str]], heads: Mapping[str, str]) -> list[Reading]:
        """Read texts, given as folded words. A long one is read whole, in overlapping windows.

        `heads` maps each key of a reading to the head that fills it.
        """
        scores = self.scores(texts, heads.values())
        ranked = [self._ranked(head, scores[head]) for head in heads.values()]
        return [dict(zip(heads, row, strict=True)) for row in zip(*ranked, strict=True)]

    def vectors(self, texts: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """A row for each text: the mean of its tokens' vectors, then half their maximum."""
        return self.scores(texts, ["vector"])["vector"]

    def scores(self, texts: Sequence[Sequence[str]], heads: Collection[str]) -> Scores:
        """For each head, a row of probabilities for each text. "vector" counts as a head."""
        by_text = [list(self._windows(words)) for words in texts]
        windows = [window for text in by_text for window in text]
        sizes = {head: self.width if head == "vector" else len(self.heads[head]) for head in heads}
        scores = {head: np.empty((len(windows), size), np.float32) for head, size in sizes.items()}
        own = ["vector", *(head for head in heads if head in self._own_heads)]
        light = [head for head in heads if head not in own]

        def run(rows: list[int]) -> None:
            ids = np.array([windows[row] for row in rows], np.int64)
            found = dict(zip(own, self._session.run(own, {"ids": ids}), strict=True))
            if light:
                outputs = self._light.run(light, {"ids": ids, "vector": found["vector"]})
                found.update(zip(light, outputs, strict=True))
            for head, values in scores.items():
                values[rows] = found[head]

        in_batches(map(len, windows), run, self._threads, self._gpu)
        return (
            self._merged(scores, list(map(len, by_text))) if len(windows) > len(texts) else scores
        )

    def _windows(self, words: Sequence[str]) -> Iterator[list[int]]:
        if BREAK in words:
            yield from self._windows(words[: words.index(BREAK)])
            words = words[words.index(BREAK) + 1 :]
        ids = self.tokenizer.encode(words)
        last = max(0, len(ids) - WINDOW)
        for start in (*range(0, last, WINDOW_STEP), last):
            yield [START, *ids[start : start + WINDOW], END]

    def _ranked(self, head: str, scores: NDArray[np.float32]) -> list[dict[str, float]]:
        """A label's leaning changes its rank, but not its score."""
        keys, size = -scores * self._leanings[head], min(RANKED, scores.shape[1])
        columns = np.argpartition(keys, size - 1)[:, :size]
        columns = np.take_along_axis(columns, np.take_along_axis(keys, columns, 1).argsort(), 1)
        values = np.take_along_axis(scores, columns, 1).astype(float).round(4).tolist()
        names = self._labels[head][columns].tolist()
        return [dict(zip(*row, strict=True)) for row in zip(names, values, strict=True)]

    def _merged(self, scores: Scores, sizes: Sequence[int]) -> Scores:
        """Average each text's windows, but let the gravest speak for its gravity."""
        ends = np.cumsum(sizes)
        merged = {head: values[ends - 1] for head, values in scores.items()}
        for row in (row for row, size in enumerate(sizes) if size > 1):
            for head, values in scores.items():
                part = values[ends[row] - sizes[row] : ends[row]]
                if head.endswith("gravity"):
                    merged[head][row] = part[part[:, self.heads[head].index("grave")].argmax()]
                else:
                    merged[head][row] = part.mean(0)
        return merged
