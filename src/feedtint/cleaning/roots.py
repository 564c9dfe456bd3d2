"""Steps that reduce English and Hindi words to their stems or lemmas."""

from collections.abc import Callable
from functools import lru_cache

import regex

from feedtint.cleaning.lists import sections
from feedtint.errors import needs_extra
from feedtint.text.words import fold

_WORD = regex.compile(
    r"(?P<en>[A-Za-z]{1,40}(?:['’-][A-Za-z]{1,40}){0,4})|(?P<hi>[\u0900-\u0963]{1,40})"
)
_REMEMBERED = 50_000


def stem(text: str) -> str:
    """Cut each word of text that is split to its Snowball stem, in lower case."""
    return " ".join(map(_stem, text.split()))


def lemmatize(text: str) -> str:
    """Give each word of text that is split its dictionary form, in lower case."""
    return " ".join(map(_lemma, text.split()))


def _is_negation(word: str) -> bool:
    return fold(word) in sections("stopwords.txt")["negations"]


def _inflected_only(reduce: Callable[[str, str], str]) -> Callable[[str], str]:
    """Spare numbers, addresses, other scripts, and what would turn into another word."""

    @lru_cache(_REMEMBERED)
    def reduced(token: str) -> str:
        word = _WORD.fullmatch(token) if len(token) <= 60 else None
        if not word:
            return token
        lower = token.lower().replace("’", "'").removesuffix("'s")
        acronym = token.isupper() and len(token) <= 4
        if acronym or _is_negation(lower):
            return lower
        return reduce(lower, "en" if word["en"] else "hi")

    return reduced


@_inflected_only
def _stem(word: str, language: str) -> str:
    from Stemmer import Stemmer  # type: ignore[import-not-found]

    # Threads cannot share a stemmer, and one with no cache of its own costs little to make.
    root = str(Stemmer(language, 0).stemWord(word))
    if language == "en":
        return root
    # Snowball cuts दो and दी to one letter, and मतों (votes) to the negation मत.
    return fold(word if len(root) < 2 or _is_negation(root) else root)


@_inflected_only
def _lemma(word: str, language: str) -> str:
    with needs_extra("lemmas", "finding lemmas"):
        import simplemma
    return simplemma.lemmatize(word, lang=language).lower()
