"""Reduces a text to what its copies share."""

import re
from typing import NamedTuple

import regex

from feedtint.dedupe.trimmings import trimmed
from feedtint.text.emoji import bare, find_emoji
from feedtint.text.words import ADDRESS, fold, is_han, normalized, readable

SHORT_WORDS = 4
"""A text of fewer words, such as "Read this", is known by its link."""
LONG_WORDS = 20
"""A text of this many words is the same text whoever it is sent to, and with any emoji."""
SHORTEST_CUT = 60
"""The characters that must be left of a text that was cut short, to know it by."""

_NUMBER = r"(?:(?<![a-z\d.])[-.])?\d+(?:[.:]\d+)*"
_ASCII_WORD = re.compile(rf"[a-z]+|{_NUMBER}|[$%+<=>]")
_WORD = regex.compile(
    rf"[[\p{{L}}\p{{M}}]--\p{{Han}}]+|\p{{Han}}|{_NUMBER}|[[\p{{Sc}}\p{{Sm}}\p{{No}}%▲▼★]--[|~]]",
    regex.V1,
)
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d\d\d(?!\d)|\d\d,\d)")
_DIGITS = str.maketrans("०१२३४५६७८९", "0123456789")
_ONLY_WORDS = re.compile(r"(?![Rr][Tt])[A-Za-z](?:[A-Za-z ,'\"?;]++|(?<=\w)[.-](?!\.|com\b))*+")
_SPACED = bytes.maketrans(b',"?;.-', b"      ")

_BARE_LINK = re.compile(r"(?<![\w.-])(?:[\w-]{1,30}\.){1,3}[a-z]{2,4}/[!-~]+", re.ASCII)


class Gist(NamedTuple):
    body: str
    """The folded words and numbers, with spaces between. A Chinese character counts as a word."""
    tags: tuple[tuple[str, ...], ...] = ()
    """What a copy may add but not replace: nothing, or the opening tags, the closing tags,
    an unlisted suffix, and the emoji with a short text's links."""
    cut: bool = False
    """It ends in an ellipsis, as a long retweet does."""


def gist_of(text: str) -> Gist:
    # Without its curly quotes most English is ASCII, for which each step has a short way.
    text = text.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    if _ONLY_WORDS.fullmatch(text) and "www." not in text.lower():
        return Gist(" ".join(text.encode().translate(_SPACED, b"'").decode().lower().split()))
    whole = readable(normalized("NFKC", text))
    whole = (_BARE_LINK.sub(" ", whole) if "/" in whole else whole).strip()
    rest, opening, closing, suffix = trimmed(whole, had_link="/" in text)
    words = words_of(rest) or words_of(whole)
    cut = whole.endswith("...") and len(" ".join(words)) > SHORTEST_CUT + len(" https")
    if cut:
        closing.clear()
        if "https".startswith(words[-1]):
            words.pop()
    # A Chinese word has about two characters.
    size = len(words) // 2 if words and is_han(words[len(words) // 2]) else len(words)
    extras = [] if size >= LONG_WORDS else [bare(one) for one in find_emoji(text)]
    if size >= LONG_WORDS:
        opening, closing = ([t for t in tags if t[0] != "@"] for tags in (opening, closing))
    elif not words:
        extras = [text.strip()]
    elif size < SHORT_WORDS:
        extras += ADDRESS.findall(text) or _BARE_LINK.findall(text)
    tags = (opening, closing, suffix, extras)
    return Gist(" ".join(words), tuple(map(tuple, tags)) if any(tags) else (), cut)


def words_of(text: str) -> list[str]:
    text = _THOUSANDS.sub("", fold(text).replace("'", ""))
    return _ASCII_WORD.findall(text) if text.isascii() else _WORD.findall(text.translate(_DIGITS))
