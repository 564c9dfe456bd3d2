"""Cuts a pair of spellings into units: `khana` and `खाना` give kh/ख, a/ा, n/न, a/ा."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from feedtint.hinglish.speller import LONGEST_UNIT

Pair = tuple[str, str]
"""Roman letters and Devanagari."""

# The vowel that a bare consonant carries is a symbol of its own.
INHERENT = "_"
_BARE = re.compile("([क-ह]़?+)(?![ा-्])")
_SYMBOL = re.compile(".़?")
_VOWELS = re.compile("[aeiouy]*")


class Aligner:
    """Learns each symbol's Roman spellings by expectation maximisation."""

    def __init__(self, pairs: Sequence[Pair], rounds: int = 4) -> None:
        weigh = _first_guess
        for _ in range(rounds):
            counts: dict[str, Counter[str]] = defaultdict(Counter)
            for roman, native in pairs:
                _expect(roman, symbols(native), weigh, counts)
            self._shares = {
                (letters, symbol): count / seen.total()
                for symbol, seen in counts.items()
                for letters, count in seen.items()
                if count > 0.3
            }
            weigh = self._shares.get

    def __call__(self, roman: str, native: str) -> list[Pair]:
        """The likeliest units; none where the two are not spellings of one word."""
        parts = symbols(native)
        paths: dict[int, tuple[float, tuple[Pair, ...]]] = {0: (1.0, ())}
        for symbol in parts:
            paths, earlier = {}, paths
            for start, (weight, path) in earlier.items():
                for end in _ends(roman, start):
                    unit = roman[start:end], symbol
                    if (total := weight * self._shares.get(unit, 0)) > paths.get(end, (0,))[0]:
                        paths[end] = total, (*path, unit)
        weight, path = paths.get(len(roman), (0, ()))
        if weight < math.exp(-2 * len(parts) - 2) or not path[0][0]:
            return []
        units: list[Pair] = []
        for letters, symbol in path:
            # The search moves on by a letter at least, so a silent symbol joins the one before.
            letters, before = (letters, "") if letters else units.pop()
            units.append((letters, before + symbol))
        return units


def symbols(native: str) -> list[str]:
    return _SYMBOL.findall(_BARE.sub(rf"\1{INHERENT}", native))


def _ends(roman: str, start: int) -> range:
    return range(start, min(start + LONGEST_UNIT, len(roman)) + 1)


def _first_guess(unit: Pair) -> float:
    letters, symbol = unit
    if not letters:
        return 1 if symbol in (INHERENT, "्") else 0.02
    if symbol == "्":
        return 0
    consonant = "क" <= symbol[0] <= "ह" or symbol in "ंँः"
    fits = not set(letters) & set("aeiou") if consonant else _VOWELS.fullmatch(letters)
    return 0.4 ** len(letters) * (1 if fits else 0.02)


def _expect(roman: str, symbols: Sequence[str], weigh, counts: dict[str, Counter[str]]) -> None:
    forward, steps = Counter({(0, 0): 1.0}), []
    for index, symbol in enumerate(symbols):
        for start in range(len(roman) + 1):
            if reached := forward.get((index, start)):
                for end in _ends(roman, start):
                    if weight := weigh((roman[start:end], symbol)):
                        forward[index + 1, end] += reached * weight
                        steps.append((index, start, end, weight))
    if total := forward[len(symbols), len(roman)]:
        backward = Counter({(len(symbols), len(roman)): 1 / total})
        for index, start, end, weight in reversed(steps):
            if rest := weight * backward.get((index + 1, end), 0):
                backward[index, start] += rest
                counts[symbols[index]][roman[start:end]] += forward[index, start] * rest
