"""The words and characters that methods count. Saved models rely on these staying as they are."""

import regex

from feedtint.cleaning.tokens import words as written_words
from feedtint.text.emoji import EMOJI, bare
from feedtint.text.references import unescape
from feedtint.text.words import ADDRESS, fold

_READABLE = regex.compile(rf"[\p{{L}}\p{{N}}]|{EMOJI.pattern}")


def words(text: str) -> list[str]:
    """Folded words and whole emoji, in all four languages. A link is the word "http"."""
    text = _plain(text)
    if text.isascii():
        return [word.lstrip("#") for word in written_words(text.lower())]
    found = (bare(x) if EMOJI.match(x) else fold(x).lstrip("#") for x in written_words(text))
    return [word for word in found if word]


def characters(text: str) -> str:
    """The folded text, with one space between words and at each end."""
    return f" {' '.join(fold(_plain(text)).split())} "


def is_readable(text: str) -> bool:
    """False for a text that is blank, or only links and punctuation."""
    return bool(_READABLE.search(ADDRESS.sub(" ", unescape(text))))


def _plain(text: str) -> str:
    return ADDRESS.sub(" http ", unescape(text))
