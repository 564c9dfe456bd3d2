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

    from feedtint.learn.neural.hub import HubEncoder
    from feedtint.learn.neural.shipped import ShippedEncoder
    from feedtint.learn.neural.training import Plan

EPOCHS = 3
LEAST_STEPS = 200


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
        from feedtint.learn.neural.training import Plan
        from feedtint.learn.neural.tuned import Tuned

        given, encoder = self.settings, self._encoder()
        self._read(encoder.tokens)
        least_steps = 0 if given.epochs else LEAST_STEPS
        plan = Plan(given.epochs or EPOCHS, given.rate or encoder.rate, given.batch, least_steps)
        return Tuned(encoder, encoder.width, self.classes, given.layers), plan

    def int8(self) -> list[str]:
        # The shipped encoder's table is int8 already.
        return ["MatMul", "Gather"] if self.settings.encoder else ["MatMul"]

    def windows(self, text: str) -> list[list[int]]:
        return self._tokens.windows(text)

    def save(self, folder: Path) -> None:
        super().save(folder)
        (folder / "tokenizer.json").write_bytes(self._tokens.source.encode())

    def load(self, folder: Path) -> None:
        self._read((folder / "tokenizer.json").read_bytes().decode())
        super().load(folder)

    def _encoder(self) -> "HubEncoder | ShippedEncoder":
        if not self.settings.encoder:
            from feedtint.learn.neural.shipped import ShippedEncoder

            return ShippedEncoder()
        with needs_extra("neural", "tuning a hub encoder"):
            from feedtint.learn.neural.hub import HubEncoder
        return HubEncoder(self.settings.encoder)

    def _read(self, source: str) -> None:
        self._tokens = HubTokens(source) if self.settings.encoder else ShippedTokens(source)
