"""Tells English words from Hindi ones, with a hidden Markov model."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from feedtint.hinglish.ngrams import Ngrams

ENGLISH, BORROWED, HINDI = STATES = range(3)
"""BORROWED is an English word in a Hindi clause. It is seldom `to`, `me` or `is`."""
NAME = 3
"""After a word's cost in each state comes 1 if it may be a name, else 0."""
NAME_LEAN = 15
"""A name fits in either language, so being Indian makes it at most this much cheaper in Hindi."""
UNLISTED = (39, 30, 23)
"""The cost, in each state, of being a word that is known only by its letters."""
MIXING = 25
"""The cost of holding any Hindi. It keeps a doubtful word in an English text English."""

COMMON = 75
"""The cost in Hindi under which a short word in capitals is emphasis, and no acronym."""

# The model sees a neighbour's language but not which word it is. These are the frequent cases
# where that decides: `use karo` is no `उसे करो`, and `ही` cannot open a text.
_VERBS = frozenset(["pass", "pay", "use"])
_DO = re.compile("ka?r(?:[aeiou]|n[aei]|t[aei]|ke|$)|kiy?a$|kij")
_GREETINGS = frozenset(["hey", "hi", "hii"])
_DRAWN_OUT = re.compile(r"([iuy])\1\1+|(.)\2\2+")

Costs = Sequence[int]


def key_of(word: str) -> str:
    """The form that the models know: `Nahiiii` is `nahi`, and `yaaaar` is `yaar`."""
    return _DRAWN_OUT.sub(r"\1\2\2", word.lower().replace("’", "'"))


class Tagger:
    def __init__(
        self,
        words: Mapping[str, Costs],
        english: Ngrams,
        hindi: Ngrams,
        moves: Sequence[Costs],
    ) -> None:
        """`moves` holds the costs of going from each state to each, then those of the first."""
        self._words, self._english, self._hindi, self._moves = words, english, hindi, moves
        self._costs = lru_cache(maxsize=50_000)(self._look_up)

    def __call__(self, words: Sequence[str]) -> list[bool]:
        """Whether each of a text's Roman words is Hindi."""
        costs = list(map(self._costs, words))
        return [
            state == HINDI and not _is_exception(words, index, costs[index][HINDI])
            for index, state in enumerate(self._states(costs))
        ]

    def by_letters(self, word: str) -> Costs:
        english, hindi = self._english.whole(word), self._hindi.whole(word)
        return (
            english + UNLISTED[ENGLISH],
            english + UNLISTED[BORROWED],
            hindi + UNLISTED[HINDI],
            1,
        )

    def _look_up(self, word: str) -> Costs:
        key = key_of(word)
        costs = self._words.get(key) or self.by_letters(key)
        if word.isupper() or (word[0].isupper() and costs[NAME]):
            return min(costs[ENGLISH], costs[HINDI] + NAME_LEAN), costs[BORROWED], costs[HINDI]
        return costs

    def _states(self, words: Sequence[Costs]) -> list[int]:
        """The likeliest state of each word, by the Viterbi algorithm."""
        (ee, eb, eh), (be, bb, bh), (he, hb, hh), (e, b, h) = self._moves
        totals = []
        for costs in words:
            x, y, z = total = e + costs[ENGLISH], b + costs[BORROWED], h + costs[HINDI]
            totals.append(total)
            e, b = min(x + ee, y + be, z + he), min(x + eb, y + bb, z + hb)
            h = min(x + eh, y + bh, z + hh)
        english = self._moves[-1][ENGLISH] + sum(one[ENGLISH] + ee for one in words) - ee
        if not words or english < min(totals[-1]) + MIXING:
            return [ENGLISH] * len(words)
        into = list(zip(*self._moves[:-1], strict=True))
        states, (e, b, h) = [], (0, 0, 0)
        for x, y, z in reversed(totals):
            options = x + e, y + b, z + h
            states.append(options.index(min(options)))
            e, b, h = into[states[-1]]
        return states[::-1]


def _is_exception(words: Sequence[str], index: int, cost: int) -> bool:
    """Whether a word that looks Hindi is an acronym, a brand such as `boAt`, or a listed case."""
    word = words[index]
    lower = word.lower()
    if index == 0 and lower in _GREETINGS:
        return True
    if lower in _VERBS and index + 1 < len(words) and _DO.match(words[index + 1].lower()):
        return True
    if not word.isupper():
        return word not in (lower, word.capitalize())
    near = words[max(0, index - 2) : index + 3]
    shouted = sum(len(one) > 1 and one.isupper() for one in near) >= min(3, len(words) - 1)
    emphasised = len(word) > 4 or (len(word) > 2 and cost < COMMON)
    return not (shouted or emphasised or (index == 0 and len(word) == 1))
