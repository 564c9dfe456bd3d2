"""Fits an n-gram model with interpolated Kneser-Ney smoothing."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from feedtint.hinglish.ngrams import EDGE, Ngrams

DISCOUNTS = (0, 0.7, 1.1, 1.4)
"""By count."""


def cost(probability: float) -> int:
    return round(-10 * math.log(probability))


def fit(sequences: Iterable[str], least: Sequence[int]) -> Ngrams:
    """`least` holds, for each order, how often an n-gram must occur to be kept."""
    order = len(least)
    padded = [f"{EDGE}{sequence}{EDGE}" for sequence in sequences]
    seen = [
        Counter(one[i : i + n] for one in padded for i in range(n == 1, len(one) - n + 1))
        for n in range(1, order + 1)
    ]
    probabilities: dict[str, float] = {"": 1 / len(seen[0])}
    backoffs = {}
    for n, counts in enumerate(seen, 1):
        # Under the top order, what counts is how many different tokens come before.
        before = Counter(gram[1:] for gram in seen[n]) if n < order else {}
        totals, taken, kept = Counter(), Counter(), {}
        for gram, count in counts.items():
            weight = before.get(gram, count)
            totals[gram[:-1]] += weight
            if count >= least[n - 1]:
                kept[gram] = weight - DISCOUNTS[min(weight, 3)]
                taken[gram[:-1]] += kept[gram]
        left = {history: 1 - mass / totals[history] for history, mass in taken.items()}
        for gram, mass in kept.items():
            history = gram[:-1]
            probabilities[gram] = mass / totals[history] + left[history] * probabilities[gram[1:]]
        backoffs |= left
    costs, backoffs = (
        {gram: cost(table[gram]) for gram in sorted(table) if gram}
        for table in (probabilities, backoffs)
    )
    return Ngrams(order, costs, backoffs)
