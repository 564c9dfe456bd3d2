"""Tells a slip of the keyboard from another word: "intrest" from "Iraq" for "Iran"."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from rapidfuzz.distance import OSA, Prefix

from feedtint.dedupe.wording import SPELLINGS, TELLING, vocabulary
from feedtint.encoder.tokenizer import sound
from feedtint.text.words import is_devanagari, is_han

_HINDI_LETTERS = str.maketrans("ीूईऊौैॉणशष", "िुइउोेानसस", "ंः")
_NASAL = re.compile(r"[नम]्(?=[क-भ])")
_HINGLISH_EXTRAS = re.compile(r"(?<=\w\w[bcdgjkt])h|(?<=\w{4}[eio])n$|(?<=[ai])y(?=[ei])|(?<=e)y$")
_ROMAN_NUMBER = re.compile(r"(?:ww)?[ivx]+")
_BRITISH = re.compile(
    r"(?<=\w\wo)u(?=r)|(?<=\w\w\w[iy])[sz](?=e|ing|ation)|(?<=\w\w\wel)l(?=ed|ing)"
)
_DOUBLED = re.compile(r"(.)\1+")
_ENDING = re.compile(r"(?:ing|ed|er|est|es|s|e)$")
_NEGATING = ("a", "अ", "न")
_SAME_SYLLABLE = 40


def is_respelling(a: str, b: str) -> bool:
    """Whether these are accepted spellings of one word, such as nahi and nahin."""
    if (a, b) in SPELLINGS:
        return True
    if is_devanagari(a):
        return _hindi_sound(a) == _hindi_sound(b)
    if not (a + b).isalpha() or _ROMAN_NUMBER.fullmatch(a):
        return False
    if _BRITISH.sub("", a) == _BRITISH.sub("", b):
        return True
    if _is_english(a) and _is_english(b):
        return False
    # The encoder gives the listed spellings of a Hindi word one token.
    known = vocabulary().words
    return known.get(a, a) == known.get(b, b) or (
        min(len(a), len(b)) > 2 and _hinglish_sound(a) == _hinglish_sound(b)
    )


def is_typo(a: str, b: str, *, may_be_name: bool) -> bool:
    """One edit apart, and not both words. Names differ by a letter, so less is allowed them."""
    if OSA.distance(a, b, score_cutoff=1) > 1 or not (a[0] + b[0]).isalpha():
        return False
    if _ROMAN_NUMBER.fullmatch(a):
        return False
    word, slip = (a, b) if is_word(a) else (b, a)
    short, long = sorted((a, b), key=len)
    may_be_name = may_be_name and not is_inflected(word)
    if is_word(slip):
        return long == f"{short}s" and len(short) > 3 and not may_be_name and long not in TELLING
    if long[1:] == short and long.startswith(_NEGATING):
        return False
    if len(long) >= 5 and (
        _is_garbled(a) != _is_garbled(b) or _DOUBLED.sub(r"\1", a) == _DOUBLED.sub(r"\1", b)
    ):
        return True
    swapped = sorted(a) == sorted(b)
    inside = 0 < Prefix.similarity(a, b) < len(long) - 1
    if not is_word(word):
        return len(long) >= 6 and (swapped or (inside and len(a) != len(b) and not may_be_name))
    if not may_be_name:
        return swapped or (len(long) >= 4 and a[0] == b[0])
    if len(slip) < len(word):
        return inside and len(word) >= 5
    return len(word) >= 4 if swapped else inside and len(word) >= 8


def is_word(word: str) -> bool:
    return word in vocabulary().words or word in TELLING or _is_english(word)


def stem(word: str) -> str:
    return _ENDING.sub("", word)


def in_chinese_word(characters: Sequence[str], at: int) -> bool:
    """Whether a character makes a known word with its neighbours."""
    return 0 <= at < len(characters) and any(
        "".join(characters[start : start + size]) in vocabulary().words
        for size in (2, 3, 4)
        for start in range(max(0, at - size + 1), min(at, len(characters) - size) + 1)
    )


def sound_alike(a: str, b: str) -> bool:
    """Chinese is typed by sound. GB 2312 lists the common characters in the order of theirs."""
    codes = [one.encode("gb2312", "ignore") for one in (a, b)]
    places = [94 * code[0] + code[1] for code in codes if len(code) == 2 and code[0] < 0xD8]
    return len(places) == 2 and abs(places[0] - places[1]) <= _SAME_SYLLABLE


def _is_english(word: str) -> bool:
    """The vocabulary lacks many inflections, such as "clashing"."""
    known = vocabulary().pieces
    root = stem(word)
    return word in known or (
        2 < len(root) < len(word) and any(root + end in known for end in ("", "e", "ed", "ing"))
    )


def _hindi_sound(word: str) -> str:
    word = _NASAL.sub("", word.translate(_HINDI_LETTERS))
    return _DOUBLED.sub(r"\1", word.replace("्", "").replace("ये", "ए").replace("यि", "इ"))


def _hinglish_sound(word: str) -> str:
    """Writers also differ over h after a consonant, a final nasal, y, and e for ai or a."""
    return _HINGLISH_EXTRAS.sub("", sound(word)).replace("ai", "e").replace("eh", "ah")


def is_inflected(word: str) -> bool:
    """An English word that takes -ing or -ly is an ordinary one, even with a capital."""
    root, known = stem(word), vocabulary().pieces
    return len(word) > 4 and any(x in known for x in (f"{root}ing", f"{root}ly", f"{word}ly"))


def _is_garbled(word: str) -> bool:
    """Whether it has three letters in a row that no known word has, as a name seldom does."""
    return not _known_triples().issuperset(_triples(word))


def _triples(word: str) -> Iterator[tuple[str, str, str]]:
    return zip(f" {word}", word, f"{word[1:]} ", strict=False)


@cache
def _known_triples() -> frozenset[tuple[str, str, str]]:
    known = vocabulary()
    words = (word for word in (*known.words, *known.pieces) if word[0] != "#" and not is_han(word))
    return frozenset(chain.from_iterable(map(_triples, words)))
