"""The shipped encoder, or any hub encoder, trained further on the user's labels."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from feedtint.errors import needs_extra
from feedtint.learn.examples import Examples
from feedtint.learn.neural.method import Neural, at_least
from feedtint.learn.neural.tokens import HubTokens, ShippedTokens

if TYPE_CHECKING:
    from torch import nn

    from feedtint.learn.neural.training import Plan


@dataclass(frozen=True)
class Settings:
    encoder: str = ""
    """A hub name or a folder. Empty for the shipped encoder."""
    layers: int = 6
    """How many of the top layers learn."""
    epochs: int = 0
    """0 for three, or more where there are few rows."""
    rate: float = 0.0
    """0 for one that suits the encoder."""
    batch: int = 16

    def __post_init__(self) -> None:
        at_least(self, layers=1, epochs=0, rate=0, batch=1)


class Finetune(Neural[Settings]):
    DEFAULTS = Settings()

    def start(self, train: Examples) -> "tuple[nn.Module, Plan]":
        from feedtint.learn.neural.shipped import ShippedEncoder
        from feedtint.learn.neural.training import Plan
        from feedtint.learn.neural.tuned import Tuned

        given = self.settings
        encoder: HubEncoder | ShippedEncoder
        if given.encoder:
            with needs_extra("neural", "tuning a hub encoder"):
                from feedtint.learn.neural.hub import HubEncoder
            encoder, self.int8 = HubEncoder(given.encoder), ["MatMul", "Gather"]
        else:
            encoder, self.int8 = ShippedEncoder(), ["MatMul"]
        self._read(encoder.tokens)
        rate = given.rate or encoder.rate
        plan = Plan(given.epochs or 3, rate, given.batch, 0 if given.epochs else 200)
        return Tuned(encoder, encoder.width, self.classes, given.layers), plan

    def windows(self, text: str) -> list[list[int]]:
        return self._tokens.windows(text)

    def save(self, folder: Path) -> None:
        super().save(folder)
        (folder / "tokenizer.json").write_bytes(self._tokens.source.encode())

    def load(self, folder: Path) -> None:
        self._read((folder / "tokenizer.json").read_bytes().decode())
        super().load(folder)

    def _read(self, source: str) -> None:
        self._tokens = HubTokens(source) if self.settings.encoder else ShippedTokens(source)
