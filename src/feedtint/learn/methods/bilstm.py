"""An LSTM that reads both ways, and keeps each feature's greatest value over the words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from feedtint.learn.neural import recurrent
from feedtint.learn.neural.tokens import spell_emoji

if TYPE_CHECKING:
    from feedtint.learn.neural.layers import Reader


@dataclass(frozen=True)
class Settings(recurrent.Settings):
    emoji_names: bool = True
    """Read an emoji as the words of its name. Otherwise it is a word of its own."""


class Bilstm(recurrent.Recurrent[Settings]):
    DEFAULTS = Settings()

    def reader(self) -> "type[Reader]":
        from feedtint.learn.neural.layers import BothWays

        return BothWays

    def words(self, text: str) -> list[str]:
        return super().words(spell_emoji(text) if self.settings.emoji_names else text)
