"""Reads the training rows: real headlines from the data folder, and the written examples."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from feedtint.text.words import split

EXAMPLES = Path(__file__).parents[1] / "examples"
LABELS = Path(__file__).parents[1] / "labels"
TAUGHT = "headline_teacher/train.jsonl.gz"
EMOJI_WEIGHTS = (1.0, 0.45, 0.25)
GRAVITIES = {"o": "ordinary", "s": "serious", "g": "grave"}
Labels = dict[str, Mapping[str, float]]


@dataclass
class Example:
    words: list[str]
    language: str
    labels: Labels = field(default_factory=dict)
    """Each head's weights by label. A head that is left out learns nothing from this row."""
    held_out: bool = False
    hindi: str = ""
    """The Devanagari form of a Hinglish row."""


def read(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def labelled(data: Path) -> list[Example]:
    """A translation is held out together with its original."""
    return [
        Example(
            split(row["text"]),
            row["language"],
            _labels(row["gravity"], row["topic"], row["reader_emotion"], row["emoji"]),
            _held_out(row.get("english", row["text"]), one_in=20),
            row.get("hindi", ""),
        )
        for row in read(data / "headline_labels/train.jsonl.gz")
    ]


def taught(data: Path) -> list[Example]:
    heads = ("emoji", "topic", "reader_emotion", "gravity")
    return [
        Example(split(row["text"]), row["language"], {head: row[head] for head in heads})
        for row in read(data / TAUGHT)
    ]


def relabelled(data: Path) -> list[Example]:
    """Teacher rows with better labels: lines of `gravity|topic|emotion|emoji|key of the text`."""
    labels = {key: one for path in sorted(LABELS.glob("*.txt")) for one, key in _lines(path)}
    return [
        Example(split(row["text"]), row["language"], labels[key])
        for row in read(data / TAUGHT)
        if (key := key_of(row["text"])) in labels
    ]


def key_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=6).hexdigest()


def written() -> list[Example]:
    """The files are `LANGUAGE_SUBJECT.txt`, with lines of `gravity|topic|emotion|emoji|text`."""
    examples = []
    for path in sorted(EXAMPLES.glob("*_*.txt")):
        for number, (labels, text) in enumerate(_lines(path)):
            # Neighbouring lines are often contrasting pairs, so they are held out in blocks.
            held_out = _held_out(f"{path.name}{number // 10}", one_in=16)
            examples.append(Example(split(text), path.name.split("_")[0], labels, held_out))
    return examples


def unsupported() -> list[Example]:
    lines = (EXAMPLES / "other.txt").read_text(encoding="utf-8").splitlines()
    return [Example(split(line), "other", held_out=_held_out(line, one_in=16)) for line in lines]


def _lines(path: Path) -> Iterator[tuple[Labels, str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        gravity, topic, emotion, emoji, rest = line.split("|", 4)
        yield _labels(GRAVITIES[gravity], topic, emotion, emoji.split()), rest


def _labels(gravity: str, topic: str, emotion: str, emoji: Sequence[str]) -> Labels:
    return {
        "emoji": dict(zip(emoji, EMOJI_WEIGHTS, strict=False)),
        "topic": {topic: 1},
        "reader_emotion": {emotion: 1},
        "gravity": {gravity: 1},
    }


def _held_out(key: str, one_in: int) -> bool:
    return zlib.crc32(key.encode()) % one_in == 0
