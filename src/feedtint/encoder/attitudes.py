"""Runs the attitude model, which reads a whole text and every span asked about in one pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from feedtint.encoder.marking import Span, passages
from feedtint.encoder.reading import Reading
from feedtint.encoder.session import WEIGHTS, in_batches, open_model
from feedtint.encoder.tokenizer import Tokenizer

TEXT_HEADS = ("sentiment", "writer_emotion")
SPAN_HEADS = ("attitude", "sense")


@dataclass(frozen=True, slots=True)
class Attitudes:
    text: Reading
    spans: list[Reading]


class AttitudeModel:
    def __init__(
        self, folder: Path = WEIGHTS, threads: int | None = None, gpu: bool = False
    ) -> None:
        card, self._session = open_model(folder, "attitudes", gpu)
        self._heads: dict[str, list[str]] = card["heads"]
        self._tokenizer = Tokenizer(**card["tokenizer"])
        self._threads, self._gpu = threads, gpu

    def read(self, texts: Sequence[tuple[str, Sequence[Span]]], *, whole: bool) -> list[Attitudes]:
        """A text's scores are the mean of its passages', by length; its gravity, the gravest's.

        Without `whole`, only the passages that hold a span are read, and texts get no scores.
        """
        asked = [
            (row, passage)
            for row, (text, spans) in enumerate(texts)
            for passage in passages(text, spans, self._tokenizer)
            if whole or passage.spans
        ]
        logits: list[dict[str, NDArray[np.float32]]] = [{} for _ in asked]

        def run(rows: list[int]) -> None:
            ids = np.array([asked[row][1].ids for row in rows], np.int64)
            marks = np.array([asked[row][1].marks for row in rows], np.int64)
            outputs = self._session.run(list(self._heads), {"ids": ids, "marks": marks})
            for row, *values in zip(rows, *outputs, strict=True):
                logits[row] = dict(zip(self._heads, values, strict=True))

        in_batches((len(passage.ids) for _, passage in asked), run, self._threads, self._gpu)
        found = [Attitudes({}, []) for _ in texts]
        parts: list[list[dict[str, NDArray[np.float32]]]] = [[] for _ in texts]
        for (row, passage), tokens in zip(asked, logits, strict=True):
            parts[row].append(tokens)
            found[row].spans.extend(
                {head: self._scores(head, [tokens[head][span]]) for head in SPAN_HEADS}
                for span in passage.spans.values()
            )
        if whole:
            for one, own in zip(found, parts, strict=True):
                one.text.update({h: self._scores(h, [x[h] for x in own]) for h in TEXT_HEADS})
                gravities = (self._scores("post_gravity", [x["post_gravity"]]) for x in own)
                one.text["gravity"] = max(gravities, key=lambda scores: scores["grave"])
        return found

    def pooled_logits(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        """The mean and the maximum of every head's logits, over the tokens of the first passage."""
        firsts = [passages(text, [], self._tokenizer)[0].ids for text in texts]
        found: dict[int, NDArray[np.float32]] = {}

        def run(rows: list[int]) -> None:
            ids = np.array([firsts[row] for row in rows], np.int64)
            outputs = self._session.run(list(self._heads), {"ids": ids, "marks": 0 * ids})
            logits = np.concatenate(outputs, 2)
            found.update(zip(rows, np.hstack([logits.mean(1), logits.max(1)]), strict=True))

        in_batches(map(len, firsts), run, self._threads)
        return [found[row] for row in range(len(texts))]

    def _scores(self, head: str, runs: Sequence[NDArray[np.float32]]) -> dict[str, float]:
        """Each run of tokens gives the softmax of its mean logits."""
        total = np.zeros(len(self._heads[head]))
        for logits in runs:
            odds = np.exp(logits.sum(0, dtype=float) / len(logits))
            total += odds * (len(logits) / odds.sum())
        return dict(zip(self._heads[head], (total / total.sum()).tolist(), strict=True))
