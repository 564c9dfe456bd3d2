"""A plain recurrent network, which judges a text by its state after the last word."""

from typing import TYPE_CHECKING

from feedtint.learn.neural.recurrent import Recurrent, Settings

if TYPE_CHECKING:
    from feedtint.learn.neural.layers import Reader


class Rnn(Recurrent[Settings]):
    DEFAULTS = Settings(rate=0.001)

    def reader(self) -> "type[Reader]":
        from feedtint.learn.neural.layers import LastState

        return LastState
