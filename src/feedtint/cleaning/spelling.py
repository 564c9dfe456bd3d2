"""Turns British spellings into American ones."""

from functools import cache

import regex

from feedtint.cleaning.addresses import sparing_addresses
from feedtint.cleaning.lists import sections

# A capital may mark a name: the Labour Party, Pearl Harbour, Grey's Anatomy.
_WORD = regex.compile(r"(?<![\w@#]|\w[.'’])[a-z]{3,}(?!\w|\.\w)")
_LETTERS = regex.compile(r"\w+")


def american_spelling(text: str) -> str:
    """Write "colour" as "color". Words with a capital, and other languages, stay."""
    if _spellings().keys().isdisjoint(_LETTERS.findall(text)) or is_foreign(text):
        return text
    return _respell(text)


def is_foreign(text: str) -> bool:
    """True for French and its neighbours, which also have "centre", "programme" and "dont"."""
    words, lists = set(_LETTERS.findall(text.lower())), sections("spelling.txt")
    return len(words & lists["foreign"]) > len(words & lists["english"])


@sparing_addresses
def _respell(text: str) -> str:
    return _WORD.sub(lambda word: _spellings().get(word[0], word[0]), text)


@cache
def _spellings() -> dict[str, str]:
    spellings = {}
    for heading, stems in sections("spelling.txt").items():
        if ">" not in heading:
            continue
        change, *endings = heading.split()
        british, american = change.split(">")
        for stem in stems:
            before, _, after = stem.rpartition(british)
            for ending in endings:
                tail = after + ending.strip("-")
                spellings[before + british + tail] = before + american + tail
    pairs = (pair.split("=") for pair in sections("spelling.txt")["pairs"])
    return spellings | dict(pairs)
