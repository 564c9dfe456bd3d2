"""Picks each Hindi word's Devanagari spelling, from a lexicon or a guess, by its neighbours."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from feedtint.hinglish.ngrams import EDGE, token
from feedtint.hinglish.speller import Speller
from feedtint.text.words import fold

OTHER_WORD = "!"
"""The token of a neighbour that is rare, or is not Hindi."""
CONTEXT_WEIGHT = 7
SMOOTHING = 1.0
# The Roman letters behind a Devanagari one; the group holds those that call for a dot.
# The q of `q`, `qki` and `queen` does not.
_DOTTED = {
    "ज": re.compile("(z)|j(?!h)"),
    "क": re.compile("(?!^q$)(q)(?![ky]|u[aei])|[kq](?!h)"),
}

_Reading = tuple[str, int, str]
"""A spelling, its cost, and its token if it is a common word."""
_Path = tuple[float, str, "_Path | None", str]
"""The cost so far, the last token, the path before it, and the last spelling."""


class Devanagari:
    def __init__(
        self,
        lexicon: Mapping[str, str],
        speller: Callable[[], Speller],
        common: Sequence[str],
        pairs: Mapping[str, int],
    ) -> None:
        """`speller` loads the character model, which many texts do not need.

        `pairs` counts the common words that stand side by side, as strings of two tokens.
        """
        self._lexicon, self._speller, self._pairs = lexicon, speller, pairs
        self._tokens = {word: token(index) for index, word in enumerate(common)}
        self._counts: Counter[str] = Counter()
        for pair, count in pairs.items():
            self._counts[pair[0]] += count
        self._total = self._counts.total()
        self._readings = lru_cache(maxsize=50_000)(self._read)
        self._clash = lru_cache(maxsize=50_000)(self._measure)

    def __call__(self, clause: Sequence[str | None]) -> list[str]:
        """Spell lower-case Roman words. None stands for any other word. No spelling is `""`."""
        options = [self._readings(word) if word else [("", 0, OTHER_WORD)] for word in clause]
        if len(options) == 1:
            return [options[0][0][0]]
        paths: list[_Path] = [(0, EDGE, None, "")]
        for readings in [*options, [("", 0, EDGE)]]:
            if len(paths) == len(readings) == 1:
                paths = [(0, readings[0][2], paths[0], readings[0][0])]
            else:
                paths = [self._extend(paths, reading) for reading in readings]
        spelt, path = [], paths[0][2]
        while path and path[2]:
            spelt.append(path[3])
            path = path[2]
        return spelt[::-1]

    def _extend(self, paths: Sequence[_Path], reading: _Reading) -> _Path:
        word, cost, current = reading
        totals = [path[0] + self._clash(path[1], current) for path in paths]
        least = min(totals)
        return least + cost, current, paths[totals.index(least)], word

    def _measure(self, first: str, second: str) -> float:
        """How much rarer two words are together than chance would have it."""
        if not (first and second):
            return 0
        expected = self._counts[first] * self._counts[second] / self._total
        seen = self._pairs.get(first + second, 0)
        return CONTEXT_WEIGHT * math.log((expected + SMOOTHING) / (seen + SMOOTHING))

    def _read(self, roman: str) -> list[_Reading]:
        undoubled = roman[:-1] if roman[-2:-1] == roman[-1] else roman
        if entry := (self._lexicon.get(roman) or self._lexicon.get(undoubled, "")).split():
            found = list(zip(entry[::2], map(int, entry[1::2]), strict=True))
        else:
            found = list(self._speller()(roman)) or [("", 0)]
        return [
            (_with_dots(word, roman), cost, self._tokens.get(fold(word), ""))
            for word, cost in found
        ]


def _with_dots(native: str, roman: str) -> str:
    """Write `ज़` for z and `क़` for q. The models' words have no such dots."""
    for letter, pattern in _DOTTED.items():
        marks = ["़" if mark else "" for mark in pattern.findall(roman)]
        first, *rest = native.split(letter)
        if len(marks) == len(rest):
            native = first + "".join(letter + a + b for a, b in zip(marks, rest, strict=True))
    return native
