"""Runs the shipped ONNX model."""

import json
import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from feedtint.encoder.reading import Reading
from feedtint.encoder.tokenizer import END, START, WINDOW, Tokenizer
from feedtint.errors import FeedtintError

FORMAT = 1
WEIGHTS = Path(__file__).parent / "weights"
BATCH_TOKENS = 384
WINDOW_STEP = 48
RANKED = 24


class Encoder:
    def __init__(self, folder: Path = WEIGHTS, threads: int | None = None) -> None:
        card = json.loads((folder / "encoder.json").read_bytes())
        if card["format"] != FORMAT:
            raise FeedtintError(
                f"{folder} holds a model of format {card['format']}, and this release reads "
                f"format {FORMAT}; install the release that made it"
            )
        self.heads: dict[str, list[str]] = card["heads"]
        self._labels = {head: np.array(labels, object) for head, labels in self.heads.items()}
        self._leanings = {
            head: np.array([card["leanings"].get(head, {}).get(x, 1) for x in labels], np.float32)
            for head, labels in self.heads.items()
        }
        self.tokenizer = Tokenizer(**card["tokenizer"])
        self._threads = threads or _cores()
        # For Windows, and for a program that loaded onnxruntime before feedtint.
        onnxruntime.disable_telemetry_events()
        # A batch for each core is faster than all cores on one batch.
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(folder / "encoder.onnx"), settings, providers=["CPUExecutionProvider"]
        )

    def read(self, texts: Sequence[Sequence[str]]) -> list[Reading]:
        """Read texts, given as folded words. A long one is read whole, in overlapping windows."""
        windows = [_windows(self.tokenizer.encode(words)) for words in texts]
        scores = self._run([window for text in windows for window in text])
        if any(len(text) > 1 for text in windows):
            scores = self._merge(scores, [len(text) for text in windows])
        ranked = {head: self._ranked(head, values) for head, values in scores.items()}
        return [Reading(**{h: ranked[h][row] for h in ranked}) for row in range(len(texts))]

    def _run(self, windows: Sequence[list[int]]) -> dict[str, NDArray[np.float32]]:
        """Only windows of one length share a batch, so nothing is padded."""
        by_length = defaultdict(list)
        for row, window in enumerate(windows):
            by_length[len(window)].append(row)
        batches = [
            rows[start : start + BATCH_TOKENS // length]
            for length, rows in by_length.items()
            for start in range(0, len(rows), BATCH_TOKENS // length)
        ]
        scores = {h: np.empty((len(windows), len(x)), np.float32) for h, x in self.heads.items()}

        def run(rows: list[int]) -> None:
            ids = np.array([windows[row] for row in rows], np.int64)
            for head, values in zip(
                scores, self._session.run(list(scores), {"ids": ids}), strict=True
            ):
                scores[head][rows] = values

        if len(batches) == 1:
            run(batches[0])
        else:
            # A pool kept between calls would hang in a forked process.
            with ThreadPoolExecutor(self._threads) as pool:
                list(pool.map(run, batches))
        return scores

    def _ranked(self, head: str, scores: NDArray[np.float32]) -> list[dict[str, float]]:
        """A label's leaning changes its rank, but not its score."""
        keys, size = -scores * self._leanings[head], min(RANKED, scores.shape[1])
        columns = np.argpartition(keys, size - 1)[:, :size]
        columns = np.take_along_axis(columns, np.take_along_axis(keys, columns, 1).argsort(), 1)
        values = np.take_along_axis(scores, columns, 1).astype(float).round(4).tolist()
        names = self._labels[head][columns].tolist()
        return [dict(zip(*row, strict=True)) for row in zip(names, values, strict=True)]

    def _merge(
        self, scores: dict[str, NDArray[np.float32]], sizes: Sequence[int]
    ) -> dict[str, NDArray[np.float32]]:
        """Average each text's windows, but let the gravest speak for its gravity."""
        edges = np.cumsum(sizes)[:-1]
        grave = self.heads["gravity"].index("grave")
        return {
            head: np.stack(
                [
                    part[part[:, grave].argmax()] if head == "gravity" else part.mean(0)
                    for part in np.split(values, edges)
                ]
            )
            for head, values in scores.items()
        }


def _windows(ids: list[int]) -> list[list[int]]:
    last = max(0, len(ids) - WINDOW)
    return [[START, *ids[n : n + WINDOW], END] for n in (*range(0, last, WINDOW_STEP), last)]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
