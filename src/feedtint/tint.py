"""What feedtint says about one text."""

from dataclasses import dataclass, field
from typing import Any, Literal

Source = Literal["model", "house", "keyword", "rule", "topic", "emotion", "tact"]


@dataclass(frozen=True, slots=True)
class Prediction:
    label: str
    score: float

    def to_dict(self) -> dict[str, Any]:
        return {"label": self.label, "score": self.score}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why an emoji was printed. With no emoji, it is why tact held back."""

    emoji: str | None
    source: Source
    words: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"emoji": self.emoji, "source": self.source, "words": list(self.words)}


@dataclass(frozen=True, slots=True)
class Mention:
    """`text[start:end]` of the original text names the brand."""

    start: int
    end: int
    sentiment: Prediction

    def to_dict(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "sentiment": self.sentiment.to_dict()}


@dataclass(frozen=True, slots=True)
class Brand:
    name: str
    sentiment: Prediction
    mentions: tuple[Mention, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "sentiment": self.sentiment.to_dict(),
            "mentions": [one.to_dict() for one in self.mentions],
        }


@dataclass(frozen=True, slots=True)
class Tint:
    """A field is None or empty if not asked for, or if the text has no words that can be read."""

    language: str | None
    text: str
    """The text with its emoji."""
    emoji: tuple[str, ...] = ()
    """What was added, the subject first."""
    candidates: tuple[Prediction, ...] = ()
    """The model's best few, before tact and the options are applied."""
    topic: Prediction | None = None
    gravity: Prediction | None = None
    """The level that tact acted on. Tact is cautious, so its score may be low."""
    reader_emotion: Prediction | None = None
    explanation: tuple[Reason, ...] | None = None
    """Present with the `explain` option."""
    writer_emotion: Prediction | None = None
    sentiment: Prediction | None = None
    mobile_tech: Prediction | None = None
    brands: tuple[Brand, ...] = ()
    """In the order of their first mentions."""
    target: Prediction | None = None
    """The attitude to the given target; None where the text does not name it."""
    prediction: Prediction | None = None
    """From a `model` whose labels are not emoji; None where it abstains."""
    predicted: bool = field(default=False, repr=False)
    """Whether there was such a model."""

    def to_dict(self) -> dict[str, Any]:
        """Return the form that the command writes as JSON."""
        fields = {
            "language": self.language,
            "text": self.text,
            "emoji": list(self.emoji),
            "candidates": [one.to_dict() for one in self.candidates],
            "topic": self.topic and self.topic.to_dict(),
            "gravity": self.gravity and self.gravity.to_dict(),
            "reader_emotion": self.reader_emotion and self.reader_emotion.to_dict(),
            "writer_emotion": self.writer_emotion and self.writer_emotion.to_dict(),
            "sentiment": self.sentiment and self.sentiment.to_dict(),
            "mobile_tech": self.mobile_tech and self.mobile_tech.to_dict(),
            "brands": [one.to_dict() for one in self.brands],
            "target": self.target and self.target.to_dict(),
        }
        if self.predicted:
            fields["prediction"] = self.prediction and self.prediction.to_dict()
        if self.explanation is not None:
            fields["explanation"] = [one.to_dict() for one in self.explanation]
        return fields
