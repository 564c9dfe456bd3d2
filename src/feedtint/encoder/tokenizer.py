"""Turns folded words into the encoder's token ids."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from feedtint.text.words import is_han

START, END, UNKNOWN = 0, 1, 2
BREAK = "\n"
"""Among a text's words, this parts its title from the rest."""
WINDOW = 62
"""The most tokens that the encoder reads at once, besides START and END."""

_LONGEST_PIECE = 18
_LONGEST_HAN_WORD = 7
_RESPELLINGS = {"ee": "i", "oo": "u", "w": "v", "z": "j", "ph": "f", "q": "k", "ein": "en"}
_RESPELT = re.compile("|".join(_RESPELLINGS))
_DOUBLED = re.compile(r"(.)\1+")


def sound(word: str) -> str:
    """Return a key that the usual spellings of one Hinglish word share."""
    return _DOUBLED.sub(r"\1", _RESPELT.sub(lambda match: _RESPELLINGS[match[0]], word))


@dataclass(frozen=True)
class Tokenizer:
    """A word is looked up whole, then by its sound, and only then cut into pieces.

    Plain WordPiece would find Hinglish words at the start of English names.
    """

    words: Mapping[str, int]
    sounds: Mapping[str, int]
    pieces: Mapping[str, int]
    """Beginnings of words, and continuations marked with `##`."""

    def encode(self, words: Iterable[str]) -> list[int]:
        ids: list[int] = []
        for word in words:
            known = self.words.get(word) or self.pieces.get(word)
            if known:
                ids.append(known)
            elif is_han(word):
                ids.extend(self.words.get(part, UNKNOWN) for part in self.segment(word))
            elif known := self.sounds.get(sound(word)):
                ids.append(known)
            else:
                ids.extend(self._cut(word))
        return ids

    def knows(self, word: str) -> bool:
        """True for a word common enough to have a token of its own."""
        return word in self.words or word in self.pieces

    def separate(self, words: list[str]) -> list[str]:
        """Return the words, with each run of Chinese split into its own."""
        if "".join(words).isascii():
            return words
        return [part for word in words for part in (self.segment(word) if is_han(word) else [word])]

    def segment(self, run: str) -> list[str]:
        """Split Chinese into known words, from the end: fewer mistakes than from the start."""
        parts = []
        end = len(run)
        while end:
            start = max(0, end - _LONGEST_HAN_WORD)
            while start < end - 1 and run[start:end] not in self.words:
                start += 1
            parts.append(run[start:end])
            end = start
        return parts[::-1]

    def _cut(self, word: str) -> Iterator[int]:
        start = 0
        while start < len(word):
            mark = "##" if start else ""
            for end in range(min(len(word), start + _LONGEST_PIECE), start, -1):
                if piece := self.pieces.get(mark + word[start:end]):
                    yield piece
                    start = end
                    break
            else:
                yield UNKNOWN
                return
