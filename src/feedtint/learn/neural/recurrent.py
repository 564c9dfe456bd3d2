"""What the recurrent methods share: their settings, their vocabulary and its vectors."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from feedtint.learn.examples import Examples
from feedtint.learn.neural.method import Neural, at_least, cut
from feedtint.learn.settings import need
from feedtint.learn.storage import read_json, write_json
from feedtint.learn.words import words

if TYPE_CHECKING:
    from torch import nn

    from feedtint.learn.neural.layers import Reader
    from feedtint.learn.neural.training import Plan

WINDOW = 128
EPOCHS = 5
LEAST_STEPS = 400
WIDEST = 2048


@dataclass(frozen=True)
class Settings:
    vectors: str = ""
    """A GloVe-format file. Empty for the shipped encoder's word vectors."""
    dimensions: int = 96
    hidden: int = 128
    dropout: float = 0.3
    epochs: int = 0
    """0 for five, or more where there are few rows."""
    rate: float = 0.003
    batch: int = 32

    def __post_init__(self) -> None:
        at_least(self, epochs=0, batch=1)
        for name, size in (("dimensions", self.dimensions), ("hidden", self.hidden)):
            need(name, size, 2 <= size <= WIDEST, f"from 2 to {WIDEST}")
        need("dropout", self.dropout, 0 <= self.dropout < 1, "0 or more, and under 1")
        need("rate", self.rate, 0 < self.rate <= 1, "over 0, and 1 at most")


S = TypeVar("S", bound=Settings)


class Recurrent(Neural[S]):
    @abstractmethod
    def reader(self) -> "type[Reader]":
        """The layer that reads the word vectors."""

    def words(self, text: str) -> list[str]:
        return words(text)

    def start(self, train: Examples) -> "tuple[nn.Module, Plan]":
        from feedtint.learn.neural.layers import Network, WordVectors
        from feedtint.learn.neural.training import Plan
        from feedtint.learn.neural.vectors import starting_vectors

        given = self.settings
        counts = Counter(chain.from_iterable(map(self.words, dict.fromkeys(train.texts))))
        known, rows = starting_vectors(given.vectors, counts)
        # A word seen once would only learn its row's label. The empty word stands for unknown ones.
        own = ["", *(word for word, count in counts.items() if count > 1)]
        self._index(list(dict.fromkeys(own + known)))
        table = rows.new_zeros(len(self._ids), rows.shape[1])
        table[[self._ids[word] for word in known]] = rows
        vectors = WordVectors(table, len(own), given.dimensions)
        reader = self.reader()(given.dimensions, given.hidden)
        plan = Plan(
            given.epochs or EPOCHS, given.rate, given.batch, 0 if given.epochs else LEAST_STEPS
        )
        return Network(vectors, reader, self.classes, given.dropout), plan

    def finish(self, network: Any) -> None:
        network.settle()

    def windows(self, text: str) -> list[list[int]]:
        return cut([self._ids.get(word, 0) for word in self.words(text)] or [0], WINDOW)

    def save(self, folder: Path) -> None:
        super().save(folder)
        write_json(folder / "words.json", list(self._ids))

    def load(self, folder: Path) -> None:
        super().load(folder)
        self._index(read_json(folder / "words.json"))

    def _index(self, vocabulary: list[str]) -> None:
        self._ids = {word: row for row, word in enumerate(vocabulary)}
