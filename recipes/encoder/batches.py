"""Groups examples into batches of one length, with their targets."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from feedtint.encoder.tokenizer import END, START, WINDOW, Tokenizer
from recipes.encoder.corpus import Example

Batch = list[tuple[list[int], Example]]
Heads = Mapping[str, Sequence[str]]
"""Each head's labels, in order."""

# The script tells Hindi from Hinglish, so the language head does not.
SPOKEN = {"hi-Latn": "hi"}


def batched(
    examples: Iterable[Example], tokenizer: Tokenizer, size: int, rng: random.Random
) -> list[Batch]:
    by_length: dict[int, Batch] = defaultdict(list)
    for example in examples:
        ids = [START, *tokenizer.encode(example.words)[:WINDOW], END]
        by_length[len(ids)].append((ids, example))
    batches = []
    for rows in by_length.values():
        rng.shuffle(rows)
        batches += [rows[start : start + size] for start in range(0, len(rows), size)]
    rng.shuffle(batches)
    return batches


def inputs(batch: Batch) -> Tensor:
    return torch.tensor([ids for ids, _ in batch])


def targets(batch: Batch, columns: Mapping[str, Mapping[str, int]]) -> dict[str, Tensor]:
    """Each row sums to one, or to zero where the example has no label for the head."""
    wanted = {head: np.zeros((len(batch), len(c)), np.float32) for head, c in columns.items()}
    for row, (_, example) in enumerate(batch):
        language = {SPOKEN.get(example.language, example.language): 1}
        for head, weights in (example.labels | {"language": language}).items():
            for label, weight in weights.items():
                if label in columns.get(head, ()):
                    wanted[head][row, columns[head][label]] = weight
    return {h: torch.from_numpy(w / w.sum(1, keepdims=True).clip(1e-6)) for h, w in wanted.items()}


def columns_of(heads: Heads) -> dict[str, dict[str, int]]:
    return {head: {label: n for n, label in enumerate(labels)} for head, labels in heads.items()}
