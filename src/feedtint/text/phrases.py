"""Finds listed words and phrases in a text, in any of the languages."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from feedtint.text.words import is_han, split

Value = TypeVar("Value")


class Phrases(Generic[Value]):
    """Matches whole folded words; with `in_compounds`, also inside longer Chinese words."""

    def __init__(self, entries: Iterable[tuple[str, Value]], *, in_compounds: bool) -> None:
        self._in_compounds = in_compounds
        self._values = {_units(split(phrase)): value for phrase, value in entries}
        self._longest: dict[str, int] = {}
        for units in sorted(filter(None, self._values), key=len):
            self._longest[units[0]] = len(units)

    def find(self, words: Sequence[str]) -> list[tuple[str, Value]]:
        """Return each phrase met, in order. The longest wins where they overlap."""
        if "".join(words).isascii():
            if self._longest.keys().isdisjoint(words):
                return []
        elif self._in_compounds:
            words = _units(words)
        found = []
        end = 0
        for start, word in enumerate(words):
            longest = self._longest.get(word[0] if is_han(word) else word)
            if longest and start >= end:
                for stop in range(min(len(words), start + longest), start, -1):
                    units = _units(words[start:stop])
                    if units in self._values:
                        found.append(
                            (("" if is_han(word) else " ").join(units), self._values[units])
                        )
                        end = stop
                        break
        return found


def _units(words: Sequence[str]) -> tuple[str, ...]:
    if "".join(words).isascii():
        return tuple(words)
    return tuple(unit for word in words for unit in (word if is_han(word) else [word]))
