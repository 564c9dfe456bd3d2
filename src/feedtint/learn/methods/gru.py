"""A GRU that reads both ways, with attention over its states."""

from typing import TYPE_CHECKING

from feedtint.learn.neural.method import shared
from feedtint.learn.neural.recurrent import Recurrent, Settings

if TYPE_CHECKING:
    from feedtint.learn.neural.layers import Reader


class Gru(Recurrent[Settings]):
    DEFAULTS = Settings()

    def reader(self) -> "type[Reader]":
        from feedtint.learn.neural.layers import Attention

        return Attention

    def word_weights(self, text: str) -> list[tuple[str, float]]:
        weights = [
            share * weight
            for ids, share in shared(self.windows(text))
            for weight in self.graph(ids)[1].ravel().tolist()
        ]
        # A text with no words is read as one unknown word, which is not shown.
        return list(zip(self.words(text), weights, strict=False))
