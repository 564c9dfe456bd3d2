"""Accuracy, precision, recall and F1, each with an interval from Monte Carlo resampling."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from feedtint.errors import FeedtintError

RESAMPLES = 1000
LEVEL = 0.95
_AT_ONCE = 100

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    """What was measured, and the 95% interval for other rows of the same kind."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f}-{self.high:.3f})"


@dataclass(frozen=True)
class Quality:
    precision: Estimate
    recall: Estimate
    f1: Estimate
    rows: int


@dataclass(frozen=True)
class Scores:
    rows: int
    answered: int
    """The rows that got a label. The others count against accuracy and recall, not precision."""
    accuracy: Estimate
    macro: Quality
    """The plain mean over each label that is true or predicted for some row."""
    weighted: Quality
    classes: dict[str, Quality]

    @property
    def macro_f1(self) -> Estimate:
        return self.macro.f1

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def measure(
    truth: Sequence[str],
    guesses: Sequence[str | None],
    groups: Sequence[Hashable] | None = None,
    seed: int = 0,
) -> Scores:
    """A guess of None abstains. The rows of one group are resampled together."""
    if len(truth) != len(guesses) or not len(truth):
        raise FeedtintError(f"cannot score {len(guesses)} predictions against {len(truth)} labels")
    labels = sorted({*truth, *(guess for guess in guesses if guess is not None)})
    tallies, times = _tallies(truth, guesses, groups, labels)
    counted = (times @ tallies).reshape(3, 1, len(labels))

    # The Bayesian bootstrap gives each group a random weight, so no resample loses a rare label.
    random = np.random.default_rng(seed)
    weights = (
        random.gamma(times, size=(_AT_ONCE, len(times))) for _ in range(0, RESAMPLES, _AT_ONCE)
    )
    drawn = np.vstack([some @ tallies for some in weights])
    drawn = drawn.reshape(RESAMPLES, 3, len(labels)).swapaxes(0, 1)

    by_class = _estimates(_ratios(counted), _ratios(drawn + _doubt(random, 0.5, len(labels))))
    doubt = _doubt(random, 0.5 / len(labels), len(labels))
    # In a mean, a label that is never guessed has precision 0 in every resample, as it has here.
    doubt[0] *= (counted[1:] > 0).all(0)
    means = _estimates(_means(counted), _means(drawn + doubt))
    rows = Counter(truth)
    return Scores(
        rows=len(truth),
        answered=sum(guess is not None for guess in guesses),
        accuracy=means[4],
        macro=Quality(means[0], means[1], means[2], len(truth)),
        weighted=Quality(means[3], means[4], means[5], len(truth)),
        classes={
            str(label): Quality(precision, recall, f1, rows[label])
            for n, label in enumerate(labels)
            for precision, recall, f1 in [by_class[n :: len(labels)]]
        },
    )


def _tallies(
    truth: Sequence[str],
    guesses: Sequence[str | None],
    groups: Sequence[Hashable] | None,
    labels: list[str],
) -> tuple[csr_array, Floats]:
    """Return the hits, guesses and rows by label of each kind of group, and how often it occurs.

    Groups that fared alike are drawn as one, which keeps a million rows as quick as a thousand.
    """
    number = {label: n for n, label in enumerate(labels)}
    cells: dict[Hashable, list[int]] = defaultdict(list)
    members = range(len(truth)) if groups is None else groups
    for group, label, guess in zip(members, truth, guesses, strict=True):
        cells[group].append(2 * len(labels) + number[label])
        if guess is not None:
            cells[group].append(len(labels) + number[guess])
        if guess == label:
            cells[group].append(number[label])
    kinds = Counter(tuple(sorted(some)) for some in cells.values())
    places = np.array([(n, cell) for n, kind in enumerate(kinds) for cell in kind]).T
    tallies = csr_array((np.ones(places.shape[1]), tuple(places)), (len(kinds), 3 * len(labels)))
    return tallies, np.array(list(kinds.values()), float)


def _doubt(random: np.random.Generator, rows: float, labels: int) -> Floats:
    """Jeffreys' half a row right and half a row wrong: ten out of ten is no certainty."""
    right, false, missed = random.gamma(rows, size=(3, RESAMPLES, labels))
    return np.stack([right, right + false, right + missed])


def _ratios(counts: Floats) -> Floats:
    """From hits, guesses and rows to each label's precision, then recall, then F1."""
    hits, guesses, rows = counts
    wholes = np.hstack([guesses, rows, (guesses + rows) / 2])
    ratios: Floats = np.tile(hits, 3) / np.where(wholes > 0, wholes, 1)
    return ratios


def _means(counts: Floats) -> Floats:
    """The three macro means and the three weighted ones. Weighted recall is the accuracy."""
    ratios = _ratios(counts).reshape(counts.shape[1], 3, -1)
    shares = counts[2] / counts[2].sum(1, keepdims=True)
    return np.hstack([ratios.mean(2), (ratios * shares[:, None]).sum(2)])


def _estimates(measured: Floats, drawn: Floats) -> list[Estimate]:
    low, high = np.quantile(drawn, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    table = np.vstack([measured, np.minimum(low, measured), np.maximum(high, measured)])
    return [Estimate(*one) for one in table.T.round(6).tolist()]
