"""A trained classifier, and the folder that holds it."""

import os
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feedtint.errors import FeedtintError
from feedtint.formats.folders import Folder
from feedtint.formats.rows import batched
from feedtint.learn.emoji_labels import is_emoji, without_emoji
from feedtint.learn.examples import Examples
from feedtint.learn.labelling import Labelling
from feedtint.learn.methods.base import Method
from feedtint.learn.scope import Scope
from feedtint.learn.settings import need
from feedtint.learn.storage import (
    load_method,
    read_arrays,
    read_json,
    save_method,
    write_arrays,
    write_json,
)
from feedtint.learn.words import is_readable
from feedtint.text.words import LONGEST_TEXT
from feedtint.tint import Prediction

FORMAT = 1
Columns = Mapping[str, Sequence[str]]
_PARTS = ("classifier.json", "fingerprints.npz", "method")
_CARD = ("name", "labels", "columns", "group_column", "threshold", "report")


@dataclass(frozen=True, eq=False)
class Model:
    """Made by `train` or `load`. Threads can share it."""

    name: str
    method: Method[Any]
    labels: Sequence[str]
    labelling: Labelling = field(default_factory=Labelling)
    columns: Sequence[str] = ()
    """The metadata that it was trained with, and needs."""
    group_column: str | None = None
    threshold: float = 0.0
    """It abstains when its best score is lower."""
    report: Mapping[str, Any] = field(default_factory=dict)
    """What `train` measured: rows, held_out (`Scores`; once loaded, their fields), baseline,
    history and notes."""
    fingerprints: NDArray[np.uint64] = field(default_factory=lambda: np.zeros((0, 4), np.uint64))
    """One-way sketches of the training texts, by which `evaluate` knows them again."""
    group_prints: NDArray[np.uint64] = field(default_factory=lambda: group_prints([]))
    scopes: Mapping[str, Scope] = field(default_factory=dict)
    """For a house style, the texts that each emoji is for."""

    def __post_init__(self) -> None:
        need("threshold", self.threshold, 0 <= self.threshold <= 1, "0 to 1")

    @cached_property
    def emoji(self) -> bool:
        """Whether its labels are emoji: a house style."""
        return all(map(is_emoji, self.labels))

    def __call__(self, text: str) -> Prediction | None:
        return self.predict([text])[0]

    def predict(
        self, texts: Iterable[str], columns: Columns | None = None
    ) -> list[Prediction | None]:
        """Each text's best label; None where it has no words, or the score is under threshold."""
        texts = self.prepared(texts)
        return self.decide(texts, self.probabilities(texts, columns))

    def decide(
        self, texts: Sequence[str], probabilities: NDArray[np.float64]
    ) -> list[Prediction | None]:
        scores = probabilities.max(1).round(4).tolist()
        return [
            Prediction(self.labels[best], score)
            if score >= self.threshold and is_readable(text)
            else None
            for text, best, score in zip(texts, probabilities.argmax(1), scores, strict=True)
        ]

    def ranked(
        self, texts: Sequence[str], probabilities: NDArray[np.float64]
    ) -> list[dict[str, float]]:
        """Each text's scores by label, the best first; none where it has no words."""
        orders = np.argsort(-probabilities, kind="stable").tolist()
        return [
            {self.labels[n]: scores[n] for n in order} if is_readable(text) else {}
            for text, order, scores in zip(
                texts, orders, probabilities.round(4).tolist(), strict=True
            )
        ]

    def probabilities(
        self, texts: Iterable[str], columns: Columns | None = None
    ) -> NDArray[np.float64]:
        """A row for each text, and a column for each of `labels`."""
        texts, columns = self.prepared(texts), columns or {}
        for name in self.columns:
            if len(columns.get(name, ())) != len(texts):
                raise FeedtintError(f"the model needs the column {name!r} beside each text")
        examples = Examples(texts, columns={name: columns[name] for name in self.columns})
        found = np.zeros((len(texts), len(self.labels)))
        for rows in batched(range(len(texts))):
            found[rows] = self.method.probabilities(examples.take(np.array(rows)))
            examples.memory.clear()
        return found

    def word_weights(self, text: str) -> list[tuple[str, float]] | None:
        """Each word's share of the attention, from a method that has any."""
        return self.method.word_weights(self.prepared([text])[0])

    def knows_groups(self, values: Sequence[str]) -> NDArray[np.bool_]:
        """For each value of `group_column`, whether a training row had it."""
        return np.isin(group_prints(values), self.group_prints)

    def prepared(self, texts: Iterable[str]) -> list[str]:
        """The texts as the method sees them."""
        if isinstance(texts, str):
            raise TypeError("give a list of texts; for one, call the model itself")
        texts = list(texts)
        for row, text in enumerate(texts):
            if not isinstance(text, str):
                raise TypeError(f"text {row} is {type(text).__name__}, not str")
            need(f"text {row}'s length", len(text), len(text) <= LONGEST_TEXT, "at most 100,000")
        hidden = self.emoji or self.labelling.source == "emoji"
        return list(map(without_emoji, texts)) if hidden else texts

    def save(self, path: str | os.PathLike[str]) -> None:
        """The folder appears whole or not at all. It must be new, empty or an earlier model's."""
        card = {name: getattr(self, name) for name in (*_CARD, "scopes")}
        card["labelling"] = {x.name: getattr(self.labelling, x.name) for x in fields(Labelling)}
        checksums: dict[str, int] = {}
        with folder_at(path).replacing({"checksums": checksums}) as new:
            write_json(new / "classifier.json", card)
            write_arrays(
                new / "fingerprints.npz", texts=self.fingerprints, groups=self.group_prints
            )
            save_method(self.name, self.method, new / "method")
            files = sorted(filter(Path.is_file, new.rglob("*")))
            checksums |= {file.relative_to(new).as_posix(): _checksum(file) for file in files}


def group_prints(values: Iterable[str]) -> NDArray[np.uint64]:
    digests = (blake2b(x.encode(errors="replace"), digest_size=8).digest() for x in values)
    return np.frombuffer(b"".join(digests), "<u8")


def folder_at(path: str | os.PathLike[str]) -> Folder:
    return Folder(path, "model", FORMAT)


def load(path: str | os.PathLike[str], *, threads: int | None = None) -> Model:
    """Load a folder that `train` or `Model.save` wrote."""
    need("threads", threads, threads is None or 0 < threads <= 1024, "1 to 1024")
    marker, folder = folder_at(path).read(), Path(path).resolve()
    try:
        own = [folder / name for name in (*marker["files"], *_PARTS)]
        for file in (*own, *(folder / "method").rglob("*")):
            if not file.resolve().is_relative_to(folder):
                raise ValueError(f"{file.name} leads out of the folder")
        for name in marker["files"]:
            file = folder / name
            if not file.is_file() or _checksum(file) != marker["checksums"][name]:
                raise ValueError(f"{name} is missing or has changed")
        card = read_json(folder / "classifier.json")
        prints = read_arrays(folder / "fingerprints.npz")
        return Model(
            method=load_method(folder / "method", len(card["labels"]), threads),
            labelling=Labelling(**card["labelling"]),
            fingerprints=prints["texts"],
            group_prints=prints["groups"],
            scopes={label: Scope(**one) for label, one in card.get("scopes", {}).items()},
            **{name: card[name] for name in _CARD},
        )
    except FeedtintError as error:
        raise FeedtintError(f"{path}: {error}") from error
    # numpy, zipfile and onnxruntime each raise kinds of their own.
    except Exception as error:
        raise FeedtintError(
            f"{path}: the model is damaged ({error}); copy it again, or train it again"
        ) from error


def _checksum(file: Path) -> int:
    checksum = 0
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return checksum
