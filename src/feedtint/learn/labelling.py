"""How a row's labels are found: in a column, among its emoji, or in its readers' votes."""

import ast
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row, cell
from feedtint.learn.columns import as_label
from feedtint.learn.emoji_labels import emoji_in, is_emoji, is_emotion
from feedtint.learn.settings import need
from feedtint.learn.votes import clear_winner, count_of, is_total
from feedtint.text.emoji import bare

_KINDS: dict[str | None, list[bool | None]] = {
    None: [None], "both": [False, True], "topic": [False], "emotion": [True],
}  # fmt: skip
"""For each way to split emoji, the kinds taken: emotions or not, or any."""


@dataclass(frozen=True, kw_only=True)
class Labelling:
    source: Literal["column", "emoji", "votes"] = "column"
    column: str | None = None
    """By default `label`; for votes, `votes`, which holds each label's count."""
    vote_columns: Sequence[str] = ()
    """For votes that have a column each."""
    take: Literal["first", "all"] = "first"
    """Of a text's emoji, or of a list in the column. With all, each makes an example."""
    clusters: Mapping[str, str] = field(default_factory=dict)
    """From `read_clusters`."""
    split: Literal["both", "topic", "emotion"] | None = None
    """Take topic emoji and emotion emoji apart, and learn both kinds or one."""
    drop: Sequence[str] = ()
    merge: Mapping[str, str] = field(default_factory=dict)
    min_count: int | None = None
    """Leave out rarer labels. For emoji in the text, by default 2, or one example in 1,000."""
    max_labels: int | None = None
    known: Sequence[str] | None = None
    """The labels that training settled on, so that new data is read as the old was."""

    def __post_init__(self) -> None:
        for name, choices in (
            ("source", ("column", "emoji", "votes")),
            ("take", ("first", "all")),
            ("split", (None, "both", "topic", "emotion")),
        ):
            value = getattr(self, name)
            need(name, value, value in choices, f"one of {', '.join(filter(None, choices))}")
        for name, least in (("min_count", 1), ("max_labels", 2)):
            value = getattr(self, name)
            need(name, value, value is None or value >= least, f"{least} or more")
        for name in ("drop", "vote_columns"):
            need(name, getattr(self, name), not isinstance(getattr(self, name), str), "a list")
        if self.vote_columns and self.source != "votes":
            raise FeedtintError(f"vote columns are for labels from votes, not from {self.source}")
        if self.column and self.source == "emoji":
            raise FeedtintError(
                "labels from emoji are taken from the text; for a column of emoji, "
                "give --label-column alone"
            )

    @property
    def wanted(self) -> Sequence[str]:
        """The columns that hold the labels."""
        if self.source == "votes":
            return self.vote_columns or [self.column or "votes"]
        return [self.column or "label"] if self.source == "column" else []

    def offered(self, row: Row) -> dict[str, float]:
        """A row's labels as written, in order, with their votes."""
        if self.source == "emoji":
            return dict.fromkeys(emoji_in(row.text), 1)
        values = {name: cell(row.fields, name) for name in self.wanted}
        if self.vote_columns:
            return _counts(values)
        ((name, value),) = values.items()
        value = _unpacked(value)
        if self.source == "column":
            labels = value if isinstance(value, list) else [value]
            if any(isinstance(label, list | dict) for label in labels):
                raise FeedtintError(f"{name} is not a label; for counts, use --labels-from votes")
            return dict.fromkeys(filter(None, map(as_label, labels)), 1)
        if value and not isinstance(value, dict):
            raise FeedtintError(f"{name} has no count for each label; name the --vote-columns")
        return _counts(value or {})

    def chosen(self, offered: Mapping[str, float]) -> list[str]:
        """What is left of them once dropped, clustered, merged and tested."""
        votes: dict[str, float] = {}
        for label, count in offered.items():
            clustered, merged = self.clusters.get(bare(label), label), self.merged(label)
            if self._drops.isdisjoint(map(key, (label, clustered, merged))):
                votes[merged] = votes.get(merged, 0) + count
        if self.source == "votes":
            return list(filter(None, [clear_winner(votes)]))
        most = 1 if self.take == "first" else None
        return [
            label
            for emotion in _KINDS[self.split]
            for label in [x for x in votes if emotion in (None, is_emotion(x))][:most]
        ]

    def merged(self, label: str) -> str:
        clustered = self.clusters.get(bare(label), label)
        return self._merges.get(key(label)) or self._merges.get(key(clustered), clustered)

    def settled(self, counts: Counter[str]) -> "Labelling":
        """With the labels to learn, each in its commonest spelling."""
        spellings: dict[str, str] = {}
        totals: Counter[str] = Counter()
        for label, count in counts.most_common():
            totals[spellings.setdefault(key(label), label)] += count
        if self.split and not all(map(is_emoji, totals)):
            raise FeedtintError("only emoji can be split into topics and emotions")
        usual = max(2, counts.total() // 1000) if self.source == "emoji" else 1
        least = self.min_count or (1 if self.max_labels else usual)
        known = sorted(x for x, count in totals.most_common(self.max_labels) if count >= least)
        return replace(self, known=known, min_count=least)

    @cached_property
    def _drops(self) -> set[str]:
        return set(map(key, self.drop))

    @cached_property
    def _merges(self) -> dict[str, str]:
        """A chain, such as a=b and b=c, is followed to its end."""
        steps, ends = {key(old): new.strip() for old, new in self.merge.items()}, {}
        for old, new in steps.items():
            for _ in steps:
                new = steps.get(key(new), new)
            if key(steps.get(key(new), new)) != key(new) or key(new) == old != key(steps[old]):
                raise FeedtintError(f"the merges of {old!r} go round in a circle; use a new name")
            ends[old] = new
        return ends


def key(label: str) -> str:
    """What two spellings of one label share: they may differ in case and spacing, or as 1.0."""
    folded = unicodedata.normalize("NFC", " ".join(label.casefold().split()))
    return re.sub(r"^(-?\d+)\.0$", r"\1", folded).replace("\ufe0f", "")


def _unpacked(value: Any) -> Any:
    """A table holds a list or an object as JSON, or from pandas as Python writes it."""
    if isinstance(value, str) and value.lstrip().startswith(("{", '["', "['", "[]")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
                return parse(value.strip())
    return value


def _counts(votes: Mapping[Any, object]) -> dict[str, float]:
    named = ((str(label), count) for label, count in votes.items())
    return {label: count_of(label, count) for label, count in named if not is_total(label)}
