"""What the encoder makes of a text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Reading:
    """One text's calibrated probabilities by label, best first. `emoji` has the best few."""

    emoji: dict[str, float]
    topic: dict[str, float]
    reader_emotion: dict[str, float]
    gravity: dict[str, float]
    language: dict[str, float]
