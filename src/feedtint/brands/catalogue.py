"""Lists of brands: the shipped phone makers, or the user's own."""

import os
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

from feedtint.errors import FeedtintError
from feedtint.options import Brands
from feedtint.text.words import fold, is_devanagari

Certainty = Literal["names", "words", "numbered"]
LONG_NAME = 6
"""From this length, a name with two letters swapped or a plural s can be nothing else."""


@dataclass(frozen=True, slots=True)
class Alias:
    text: str
    brand: str | None
    """None for a phrase that holds a brand's name and never means it."""
    certainty: Certainty = "names"


def load(brands: Brands | None, is_word: Callable[[str], bool]) -> Iterator[Alias]:
    """`is_word` tells whether a folded alias could be an ordinary word, for the model to decide."""
    if brands is None:
        return phones()
    if isinstance(brands, str | os.PathLike):
        from feedtint.brands.file import read_brands

        return _own(read_brands(os.fspath(brands)), is_word)
    return _own(brands if isinstance(brands, Mapping) else dict.fromkeys(brands, ()), is_word)


def phones() -> Iterator[Alias]:
    """Where two aliases are spelt alike, the later one holds."""
    table = tomllib.loads(files(__package__).joinpath("phones.toml").read_text("utf-8"))
    kinds: tuple[Certainty, ...] = ("names", "words", "numbered")
    for brand, lists in table["makers"].items():
        listed = [Alias(x, brand, kind) for kind in kinds for x in _items(lists.get(kind, ""))]
        if brand not in _items(lists.get("words", "")):
            listed.insert(0, Alias(brand, brand))
        for alias in listed:
            if alias.certainty == "names":
                yield from (Alias(slip, brand) for slip in _slips(alias.text, alias.text == brand))
        yield from listed
    yield from (Alias(phrase, None) for phrase in _items(table["decoys"]))


def _own(brands: Mapping[str, Iterable[str]], is_word: Callable[[str], bool]) -> Iterator[Alias]:
    aliases = [(alias, name) for name, others in brands.items() for alias in others]
    # A handle gives way to a plain alias of the same spelling, and both to a brand's own name.
    aliases.sort(key=lambda pair: not pair[0].startswith(("@", "#")))
    for text, name in (*aliases, *zip(brands, brands, strict=True)):
        if not any(map(str.isalnum, text)):
            raise FeedtintError(f"brands: {text!r} holds no letter or digit to match")
        # Devanagari spells a brand by its sound, and the model takes many such names for words.
        doubtful = is_word(fold(text)) and not is_devanagari(text)
        # Handles and hashtags are matched without their signs.
        yield Alias(text.strip().lstrip("@#"), name, "words" if doubtful else "names")


def _items(text: str) -> list[str]:
    return text.split(", ") if text else []


def _slips(name: str, swapped: bool) -> Iterator[str]:
    if len(name) >= LONG_NAME and name.isascii():
        yield f"{name}s"
        if swapped:
            yield from (
                name[:n] + name[n + 1] + name[n] + name[n + 2 :] for n in range(1, len(name) - 1)
            )
