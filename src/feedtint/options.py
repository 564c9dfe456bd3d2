"""An editor's options, from keywords or a TOML file."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, TypedDict, get_args

from feedtint.errors import FeedtintError
from feedtint.text.decoding import decode

MOST_EMOJI = 5
Kind = Literal["headline", "post", "article"]
KINDS: tuple[Kind, ...] = get_args(Kind)
FIELDS = (
    "emoji", "topic", "gravity", "reader_emotion", "writer_emotion", "sentiment", "mobile_tech",
    "brands",
)  # fmt: skip
Brands = str | os.PathLike[str] | Sequence[str] | Mapping[str, Sequence[str]]
"""A file, a list of names, or each name's aliases."""


class Keywords(TypedDict, total=False):
    """The keywords of `feedtint.load`."""

    kind: Kind | None
    fields: Sequence[str]
    brands: Brands | None
    model: str | os.PathLike[str] | None
    count: int | None
    position: Literal["before", "after"]
    emotion: bool
    emotion_threshold: float
    ban: Sequence[str]
    rules: Mapping[str, str]
    max_emoji_version: float | None
    variety: bool
    seed: int
    explain: bool
    threads: int | None
    gpu: bool


@dataclass(frozen=True, kw_only=True)
class Options:
    kind: Kind | None = None
    fields: Sequence[str] = FIELDS
    brands: Brands | None = None
    model: str | os.PathLike[str] | None = None
    count: int | None = None
    position: Literal["before", "after"] = "after"
    emotion: bool = True
    emotion_threshold: float = 0.75
    ban: Sequence[str] = ()
    rules: Mapping[str, str] = field(default_factory=dict)
    max_emoji_version: float | None = None
    variety: bool = False
    seed: int = 0
    explain: bool = False
    threads: int | None = None
    gpu: bool = False

    def __post_init__(self) -> None:
        count, threshold, version = self.count, self.emotion_threshold, self.max_emoji_version
        self._need("kind", self.kind in (None, *KINDS), f"one of {', '.join(KINDS)}")
        self._need(
            "fields",
            _list(self.fields) and set(self.fields) <= set(FIELDS),
            f"a list from {', '.join(FIELDS)}",
        )
        self._need("brands", _brands(self.brands), "a file, a list of names or a table of aliases")
        self._need("model", isinstance(self.model, str | os.PathLike | None), "a model's folder")
        self._need("count", count is None or _whole(count, 1, MOST_EMOJI), f"1 to {MOST_EMOJI}")
        self._need("position", self.position in ("before", "after"), "'before' or 'after'")
        self._need("emotion_threshold", _number(threshold) and 0 <= threshold <= 1, "0 to 1")
        self._need("ban", isinstance(self.ban, Sequence) and _texts(self.ban), "a list of emoji")
        self._need(
            "rules",
            isinstance(self.rules, Mapping) and _texts([*self.rules, *self.rules.values()]),
            "a table from words to emoji",
        )
        self._need(
            "max_emoji_version",
            version is None or (_number(version) and version >= 0.6),
            "an Emoji version such as 13.0",
        )
        self._need("seed", type(self.seed) is int, "a whole number")
        self._need("threads", self.threads is None or _whole(self.threads, 1, 1024), "1 to 1024")
        for name in ("emotion", "variety", "explain", "gpu"):
            self._need(name, type(getattr(self, name)) is bool, "true or false")

    def _need(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise FeedtintError(f"{name} is {getattr(self, name)!r}; it must be {wanted}")


NAMES = tuple(one.name for one in fields(Options))


def gather(config: str | os.PathLike[str] | None, keywords: Mapping[str, Any]) -> Options:
    """Keywords override the file, except that bans and rules add to the file's."""
    saved = Options() if config is None else _read(Path(config))
    given = _checked(keywords)
    added: dict[str, Any] = {
        "ban": [*saved.ban, *given.ban],
        "rules": {**saved.rules, **given.rules},
    }
    return Options(**vars(saved) | dict(keywords) | added)


def _read(path: Path) -> Options:
    try:
        table = tomllib.loads(decode(path.read_bytes()))
        table = {key.replace("-", "_").lower(): value for key, value in table.items()}
        table.pop("serve", None)  # The server's own table.
        for name in ("brands", "model"):
            if isinstance(table.get(name), str):
                table[name] = path.parent / table[name]
        return _checked(table)
    except OSError as error:
        raise FeedtintError(f"{path}: {error.strerror}") from error
    except ValueError as error:
        raise FeedtintError(f"{path}: {error}") from error


def _checked(values: Mapping[str, Any]) -> Options:
    for name in values:
        if name not in NAMES:
            raise FeedtintError(f"there is no option {name!r}; the options are {', '.join(NAMES)}")
    return Options(**values)


def _whole(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _brands(value: object) -> bool:
    if isinstance(value, Mapping):
        return _list(list(value)) and all(map(_list, value.values()))
    return isinstance(value, str | os.PathLike | None) or _list(value)


def _list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str) and _texts(value)


def _texts(values: Sequence[object]) -> bool:
    return all(isinstance(value, str) for value in values)
