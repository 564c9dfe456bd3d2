"""Picks one spelling for each word that Hindi writes in several ways."""

import re
from collections import Counter, defaultdict
from functools import cache

from recipes.hinglish.alignment import Pair
from recipes.hinglish.sources import NATIVE, normal

ACCEPTED = 0.05
"""A careful spelling wins if it has this share of the word's uses. Less is a slip."""
# feedtint.hinglish.devanagari puts back the dots that the Roman letters show.
_DOT = re.compile("(?<![डढ])़")
_HALF_NASAL = re.compile("ङ्(?=[क-घ])|ञ्(?=[च-झ])|[णन]्(?=[ट-ढ])|न्(?=[त-ध])|म्(?=[प-भ])")
_GLIDE = re.compile("(?<=[^्])य([ेी])")
# After these vowels, a moon is mostly a slip of the song lines: `चँदा`, `रँग`.
_DOUBTFUL = re.compile("(?<![आाउुऊूए])ँ")
_ENDING = re.compile("(?<=ू)ं(?=$|ग[ाी]$)|(?<=ऊ)ं|(?<=िया)ं$|(?<=[ाु]ए)ं(?=$|ग[ेी]$)")


class Standard:
    """`गए`, `हिंदी` and `आँख`, and not `गये`, `हिन्दी` and `आंख`."""

    def __init__(self, frequency: Counter[str]) -> None:
        groups: dict[str, Counter[str]] = defaultdict(Counter)
        for word, share in frequency.items():
            groups[_plain(word)][_DOT.sub("", word)] += share
        self._chosen = {plain: _choose(plain, forms) for plain, forms in groups.items()}
        self.word = cache(self._spell)

    def text(self, text: str) -> str:
        return NATIVE.sub(lambda match: self.word(match[0]), normal(text))

    def words(self, counts: Counter[str]) -> Counter[str]:
        merged: Counter[str] = Counter()
        for word, count in counts.items():
            merged[self.word(word)] += count
        return merged

    def pairs(self, counts: Counter[Pair]) -> Counter[Pair]:
        merged: Counter[Pair] = Counter()
        for (roman, native), count in counts.items():
            merged[roman, self.word(native)] += count
        return merged

    def _spell(self, word: str) -> str:
        return _ENDING.sub("ँ", self._chosen.get(_plain(word)) or _DOT.sub("", word))


def _plain(word: str) -> str:
    word = _HALF_NASAL.sub("ं", _DOT.sub("", word)).replace("ँ", "ं")
    return _GLIDE.sub(lambda match: "ए" if match[1] == "े" else "ई", word)


def _choose(plain: str, forms: Counter[str]) -> str:
    total = forms.total()
    least = {word: 0.3 if _DOUBTFUL.search(word) else ACCEPTED for word in forms}
    accepted = [word for word, share in forms.items() if share >= least[word] * total] or forms
    return max(accepted, key=lambda one: (one.replace("ँ", "ं") == plain, "ँ" in one, forms[one]))
