"""Splits text into words, and folds away the differences that carry no meaning."""

import json
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal

import regex

from feedtint.text.emoji import EMOJI
from feedtint.text.references import unescape

LONGEST_TEXT = 100_000

# Chinese has no spaces, so a run of Han characters is one match.
WORD = regex.compile(r"\p{Han}+|[[\p{L}\p{M}\p{N}]--\p{Han}]+|[\p{P}\p{S}]", regex.V1)
HAN = regex.compile(r"\p{Han}")
ADDRESS = regex.compile(r"(?:https?://|\bwww\.)[!-~]+", regex.IGNORECASE)
TAG = regex.compile(r"</?[A-Za-z][^<>]*+>")
STYLED = regex.compile(r"</(?:a|b|i|em|strong|span|font|sub|sup|p|div|li)>|<br ?/?>", regex.I)
"""Shows that a text which should be plain is HTML. "<dialog> explained" is not."""
_INVISIBLE = regex.compile(r"[\p{Cf}\ufe00-\ufe0f]")
_ACCENT = regex.compile(r"[\u0300-\u036f\u093c]")
# Normalising sorts each stack of marks, in time that grows with its square.
_STACK = regex.compile(r"(?<=\p{M}{30})\p{M}+")
_LOOKALIKES = str.maketrans("‘’“”«»「」–—−।。、\u0901", '\'\'""""""---..,\u0902')


def readable(text: str) -> str:
    """Return what a reader takes as the text: no tags, links, emoji or invisible characters."""
    if "<" in text and STYLED.search(text):
        text = TAG.sub(" ", text)
    text = ADDRESS.sub(" ", unescape(text))
    return text if text.isascii() else _INVISIBLE.sub("", EMOJI.sub(" ", text))


def fold(text: str) -> str:
    """Lower the case, drop accents and nuktas, and write Chinese in simplified characters."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", normalized("NFKD", text).lower()).translate(_folds())


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize(form, _STACK.sub("", text) if len(text) > 1000 else text)


def split(text: str) -> list[str]:
    """Return the folded words and punctuation marks of a text."""
    return WORD.findall(fold(readable(text)))


def is_han(word: str) -> bool:
    return "\u3400" <= word[0] <= "\u9fff"


def is_devanagari(word: str) -> bool:
    return "\u0900" <= word[0] <= "\u097f"


@cache
def _folds() -> dict[int, int]:
    table = json.loads(files(__package__).joinpath("simplified.json").read_bytes())
    return str.maketrans(table["traditional"], table["simplified"]) | _LOOKALIKES
