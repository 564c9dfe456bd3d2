"""The weighted mean of other methods' calibrated probabilities."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from feedtint.learn.examples import Examples
from feedtint.learn.methods import method_named
from feedtint.learn.methods.base import Method, Scores
from feedtint.learn.settings import changed, need
from feedtint.learn.storage import load_method, read_json, save_method, write_json
from feedtint.learn.tuning import tuned

_PRIOR_ROWS = 5
"""Each member starts with this many rows to its credit, so a few rows cannot silence it."""


@dataclass(frozen=True)
class Settings:
    methods: str = "default+svm+naive-bayes"
    """Each may have settings of its own, as in svm:c=3:ngrams=2+lda:topics=20."""

    def __post_init__(self) -> None:
        members = self.members()
        wanted = "two or more other methods, such as default+svm"
        need("methods", self.methods, len(members) > 1 and "ensemble" not in dict(members), wanted)

    def members(self) -> list[tuple[str, dict[str, str]]]:
        found = []
        for member in filter(str.strip, re.split(r"[+,](?!\d)", self.methods)):
            name, *pairs = re.split(r":([\w-]+)=", member.strip())
            found.append((name, dict(zip(pairs[::2], pairs[1::2], strict=True))))
        return found


class Ensemble(Method[Settings]):
    DEFAULTS = Settings()

    @classmethod
    def reads_columns(cls, settings: Settings) -> bool:
        return "combined" in dict(settings.members())

    def fit(self, train: Examples, validation: Examples | None = None) -> None:
        # A mistake in the last member should not wait for the first to be trained.
        for name, settings in self.settings.members():
            changed(method_named(name).DEFAULTS, settings)
        self.members = [
            tuned(
                name, given, train, validation, self.classes, seed=self.seed, threads=self.threads
            )
            for name, given in self.settings.members()
        ]
        self.shares = np.full(len(self.members), 1 / len(self.members))
        if validation:
            rows = np.arange(len(validation))
            truths = [x.probabilities(validation)[rows, validation.labels] for x in self.members]
            self.shares = _likeliest_shares(np.column_stack(truths) + 1e-12)

    def refitted(self, train: Examples) -> Self:
        other = type(self)(self.settings, self.classes, seed=self.seed, threads=self.threads)
        other.members = [member.refitted(train) for member in self.members]
        other.shares, other.temperature = self.shares, self.temperature
        return other

    def scores(self, examples: Examples) -> Scores:
        pairs = zip(self.shares, self.members, strict=True)
        mean = sum(share * member.probabilities(examples) for share, member in pairs)
        scores: Scores = np.log(mean + 1e-12)
        return scores

    def word_weights(self, text: str) -> list[tuple[str, float]] | None:
        return next(filter(None, (member.word_weights(text) for member in self.members)), None)

    def save(self, folder: Path) -> None:
        write_json(folder / "shares.json", self.shares.tolist())
        for place, (name, _) in enumerate(self.settings.members()):
            save_method(name, self.members[place], folder / f"member-{place}")

    def load(self, folder: Path) -> None:
        self.shares = np.array(read_json(folder / "shares.json"), np.float64)
        self.members = [
            load_method(folder / f"member-{place}", self.classes, self.threads)
            for place in range(len(self.shares))
        ]


def _likeliest_shares(truths: NDArray[np.float64]) -> NDArray[np.float64]:
    """By expectation and maximisation, from each member's probability of each row's true label."""
    shares = np.ones(truths.shape[1])
    for _ in range(200):
        credit = truths * shares
        shares = (credit / credit.sum(1, keepdims=True)).sum(0) + _PRIOR_ROWS
        shares /= shares.sum()
    return shares
