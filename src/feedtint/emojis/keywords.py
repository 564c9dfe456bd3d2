"""Emoji by name, for the things that the model rarely saw."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files

# Where a word of each kind is likely to be meant literally: a jaguar in a business story is a car.
LITERAL_IN = {
    "animal": {"animals", "science", "environment"},
    "plant": {"environment", "science", "lifestyle", "food"},
    "food": {"food", "health"},
    "sport": {"sport"},
    "music": {"music", "arts"},
    "transport": {"travel", "disaster"},
    "clothing": {"lifestyle"},
    "nature": {"weather", "environment", "science", "disaster", "travel"},
    "object": {"lifestyle", "religion"},
    "country": {"politics", "conflict"},
}


@dataclass(frozen=True, slots=True)
class Keyword:
    emoji: str
    kind: str


def entries() -> Iterator[tuple[str, Keyword]]:
    """Read `keywords.txt`: `[kind]` lines, then `emoji|English|Hindi|Hinglish|Chinese`."""
    kind = ""
    for line in files(__package__).joinpath("keywords.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            emoji, *columns = line.split("|")
            for phrase in filter(None, ",".join(columns).split(",")):
                yield phrase, Keyword(emoji, kind)
