"""Guesses a word's Devanagari spelling from its letters, preferring words that exist."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache

from feedtint.hinglish.ngrams import EDGE, Ngrams, token

LONGEST_UNIT = 4
BEAM = 10
MARGIN = 70
"""A partial spelling that costs this much more than the best is dropped."""
FREQUENCY_WEIGHT = 0.3
UNLISTED = 300
"""The cost that stands in for the frequency of a word that is not in the list."""
STRAYED = 25
"""The handicap of a partial spelling that begins no listed word."""
MALFORMED = re.compile("(?<![क-ह़])[ा-्]|(?<![अ-ौ])[ँं]")
"""A vowel sign with no consonant to carry it, or a nasal sign with no syllable."""

Candidates = Sequence[tuple[str, int]]
"""Devanagari spellings with their costs, the best first."""
_Path = tuple[str, str]
"""The latest units, and the spelling so far."""


class Speller:
    """A joint-sequence model: an n-gram model over units such as (`kh`, `ख`), and a beam search."""

    def __init__(
        self, units: Sequence[Sequence[str]], model: Ngrams, words: Mapping[str, int]
    ) -> None:
        self._model, self._words, self._sorted = model, words, sorted(words)
        self._units: dict[str, list[tuple[str, str]]] = {}
        for index, (roman, native) in enumerate(units):
            self._units.setdefault(roman, []).append((token(index), native))
        self._after = cache(self._likely)

    def __call__(self, roman: str) -> Candidates:
        costs: dict[str, int] = {}
        for native, cost in self.spellings(roman):
            cost += round(FREQUENCY_WEIGHT * self._words.get(native, UNLISTED))
            costs[native] = min(cost, costs.get(native, cost))
        return sorted(costs.items(), key=lambda item: item[1])[:3]

    def spellings(self, roman: str) -> list[tuple[str, int]]:
        """What the search finds, with the cost of the letters alone."""
        cost_of, memory = self._model.cost, 1 - self._model.order
        paths: list[dict[_Path, int]] = [{(EDGE, ""): 0}, *({} for _ in roman)]
        for start in range(len(roman)):
            best = self._best(paths[start], BEAM)
            for end in range(start + 1, min(start + LONGEST_UNIT, len(roman)) + 1):
                if (chunk := roman[start:end]) not in self._units:
                    continue
                reached = paths[end]
                for (history, native), cost in best:
                    for unit, letters in self._after(history[-1], chunk):
                        gram = history + unit
                        reached[gram[memory:], native + letters] = cost + cost_of(gram)
        return [
            (native, cost + cost_of(history + EDGE))
            for (history, native), cost in self._best(paths[-1], 3 * BEAM)
            if native and not MALFORMED.search(native)
        ]

    def _likely(self, last: str, chunk: str) -> list[tuple[str, str]]:
        """The readings of some letters that were seen after a unit, and the commonest two."""
        units = enumerate(self._units[chunk])
        return [unit for rank, unit in units if rank < 2 or last + unit[0] in self._model.costs]

    def _best(self, paths: dict[_Path, int], count: int) -> list[tuple[_Path, int]]:
        limit = min(paths.values(), default=0) + MARGIN
        near = [item for item in paths.items() if item[1] <= limit]
        if len(near) > count:
            near.sort(key=lambda item: item[1] + (0 if self._begins(item[0][1]) else STRAYED))
        return near[:count]

    def _begins(self, prefix: str) -> bool:
        index = bisect_left(self._sorted, prefix)
        return index < len(self._sorted) and self._sorted[index].startswith(prefix)
