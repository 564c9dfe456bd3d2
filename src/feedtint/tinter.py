"""The public object: checks its input, and feeds it to the pipeline in batches."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import repeat
from typing import Unpack

from feedtint.errors import FeedtintError
from feedtint.options import Keywords, Kind, Options, gather
from feedtint.text.words import LONGEST_TEXT
from feedtint.tint import Tint

BATCH_TEXTS = 1024
BATCH_CHARACTERS = 200_000
LONGEST_TARGET = 1000
Item = tuple[str, str | None]


def load(config: str | os.PathLike[str] | None = None, **options: Unpack[Keywords]) -> "Tinter":
    """Load the shipped model. `config` names a TOML file of options, which keywords override."""
    return Tinter(gather(config, options))


class Tinter:
    """Made by `load`. Threads can share it."""

    def __init__(self, options: Options) -> None:
        # Imported here so that `import feedtint` and `--help` load no numeric runtime.
        from feedtint.pipeline import Pipeline

        self.options = options
        self.house = None
        if options.model is not None:
            from feedtint.learn.house import House

            self.house = House(options.model, options.threads)
        self._pipeline = Pipeline(options, self.house)

    def __call__(self, text: str, *, kind: Kind | None = None, target: str | None = None) -> Tint:
        """`kind` overrides the option. With `target`, the attitude to it is judged too."""
        return self._pipeline.run([checked(text, target, "the text")], self._kind(kind))[0]

    def pipe(
        self,
        texts: Iterable[str],
        *,
        kind: Kind | None = None,
        targets: Iterable[str | None] | None = None,
    ) -> Iterator[Tint]:
        """Tint a stream lazily, in batches and in order. Each result is what a call would give."""
        if isinstance(texts, str) or isinstance(targets, str):
            raise TypeError("pipe takes many texts and targets; call the tinter itself for one")
        chosen = self._kind(kind)
        items = zip(texts, repeat(None) if targets is None else targets, strict=targets is not None)
        return (tint for batch in _batches(items) for tint in self._pipeline.run(batch, chosen))

    def _kind(self, kind: Kind | None) -> Kind:
        return (replace(self.options, kind=kind) if kind else self.options).kind or "headline"


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch, size = [], 0
    try:
        for index, (text, target) in enumerate(items):
            batch.append(checked(text, target, f"text {index}"))
            size += len(text)
            if len(batch) == BATCH_TEXTS or size >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except (TypeError, ValueError, FeedtintError):
        # The texts before a bad one still get their results.
        yield batch
        raise
    yield batch


def checked(text: object, target: object, place: str) -> Item:
    if not isinstance(text, str):
        raise TypeError(f"{place} is {type(text).__name__}, not str")
    if len(text) > LONGEST_TEXT:
        raise FeedtintError(f"{place} has {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    if not isinstance(target, str | None):
        raise TypeError(f"the target of {place} is {type(target).__name__}, not str")
    return text, target if target and len(target) <= LONGEST_TARGET else None
