"""What a headline's words say of its event, and when two headlines cannot be about the same."""

import re
from typing import NamedTuple

from feedtint.cleaning.lists import sections
from feedtint.dedupe.compare import differences, may_be_name
from feedtint.dedupe.gist import gist_of, words_of
from feedtint.dedupe.spelling import is_inflected, is_word, stem
from feedtint.dedupe.wording import DOWNS, TELLING, UPS, vocabulary
from feedtint.text.words import is_devanagari, is_han, split

OPENING_WORDS = 48
"""An article is known by its headline and its first words."""
TERM_LETTERS = 7

_HINGLISH = sections("stopwords.txt")["hinglish"]
_STOP_WORDS = sections("stopwords.txt")["always"] | _HINGLISH
_BETWEEN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]+")


class Event(NamedTuple):
    text: str
    words: list[str]
    """As the encoder takes them."""
    content: frozenset[str]
    """The words, Chinese ones too, but for stop words."""
    terms: frozenset[str]
    """The stems of those."""
    names: frozenset[str]
    """The terms that capitals mark as names. In Hindi and Chinese: numbers and unknown words."""
    english: bool


def event_of(text: str) -> Event:
    words = split(_BETWEEN_CHINESE.sub("", " ".join(gist_of(text).body.split()[:OPENING_WORDS])))
    content = frozenset(vocabulary().separate(words)) - _STOP_WORDS
    terms = frozenset(_term(word) for word in content if len(word) > 1 or is_han(word))
    caseless = any(is_han(word) or is_devanagari(word) for word in content)
    if caseless:
        # Latin letters there mostly spell a brand, a model or an agency.
        names = frozenset(_term(word) for word in content if word.isascii() or not is_word(word))
    else:
        names = terms.intersection(map(_term, _names(text)))
    english = not caseless and len(_HINGLISH.intersection(words)) < 2
    return Event(text, words, content, terms, names, english)


def are_rivals(a: Event, b: Event) -> bool:
    """Whether the two go opposite ways, are about different names, or share all but a fact."""
    if _direction(a) * _direction(b) < 0:
        return True
    own = a.names - b.terms - b.names, b.names - a.terms - a.names
    if all(own) and (own == (a.names, b.names) or not (a.english or b.english)):
        return True
    sides = [
        [w for w in x.content - y.content if _term(w) not in y.terms] for x, y in ((a, b), (b, a))
    ]
    if max(map(len, sides)) > 2:
        return False
    facts = [[word for word in side if word in TELLING or word.isdigit()] for side in sides]
    named = [any(may_be_name([word], (a.text, b.text)) for word in side) for side in sides]
    # Without capitals any word may be a name, so only a swap in one place is taken for one.
    if all(named) and (a.english or len(list(differences(_units(a), _units(b)))) == 1):
        return True
    return all(facts) or (any(facts) and not all(sides))


def _units(event: Event) -> list[str]:
    return words_of(" ".join(event.words))


def _direction(event: Event) -> int:
    return UPS.isdisjoint(event.content) - DOWNS.isdisjoint(event.content)


def _term(word: str) -> str:
    return stem(word)[:TERM_LETTERS] if len(word) > 3 else word


def _names(text: str) -> list[str]:
    """Title case marks no names. The first word counts only where there is no other."""
    found = _CAPITALISED.findall(text)
    if 3 * len(found) > 2 * len(text.split()):
        return []
    names = [word for word in words_of(" ".join(found)) if not is_inflected(word)]
    return names[1:] if len(names) > 1 and text.lower().startswith(names[0]) else names
