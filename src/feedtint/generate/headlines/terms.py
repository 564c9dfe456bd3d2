"""Counts words, and finds those that carry a text's subject."""

from collections import Counter
from collections.abc import Iterable
from math import fsum, sqrt

from feedtint.cleaning.lists import sections
from feedtint.cleaning.tokens import words
from feedtint.text.words import HAN, is_han, split

MOST_WORDS = 20
MOST_CHARACTERS = 160


def words_of(text: str) -> list[str]:
    """Words are what spaces part, or in Chinese what the dictionary does."""
    return words(text) if HAN.search(text) else text.split()


def fits(text: str) -> bool:
    return (
        len(text) <= MOST_CHARACTERS and max(len(text.split()), len(words_of(text))) <= MOST_WORDS
    )


def terms_of(text: str) -> set[str]:
    """The starts of content words, which serve as stems in any language; in Chinese, pairs."""
    lists = sections("stopwords.txt")
    terms: set[str] = set()
    for word in split(text):
        if is_han(word):
            terms.update(word[at : at + 2] for at in range(len(word) - 1))
        elif len(word) > 1 and word not in lists["always"] and word not in lists["hinglish"]:
            terms.add(word[:5])
    return terms - lists["always"] - lists["hinglish in context"]


def term_counts(sentences: Iterable[str]) -> Counter[str]:
    return Counter(term for sentence in sentences for term in terms_of(sentence))


def interest(text: str, counts: Counter[str]) -> float:
    """How much a headline tells, for its length, of what the article comes back to."""
    told = fsum(sqrt(counts[term] - 0.7) for term in terms_of(text) if term in counts)
    return 0.9 * sqrt(told / sqrt(max(4, len(words_of(text)))))
