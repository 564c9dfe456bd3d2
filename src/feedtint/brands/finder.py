"""Finds where a text names the listed brands, in running words, handles and hashtags."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from feedtint.brands.catalogue import Alias
from feedtint.text.posts import SEAM
from feedtint.text.words import ADDRESS, fold

# Digits part from letters, so that "iPhone15" holds a name and "zentralised" does not.
_UNIT = regex.compile(r"\p{Han}|[[\p{L}\p{M}\u200c\u200d]--\p{Han}]+|\d+|[^\s_-]", regex.V1)
_PLAIN_UNIT = re.compile(r"[a-z]+|\d+|[^\s_-]")
_GAP = re.compile(r"[\s_-]+")
_SKIPPED = regex.compile(rf"(?i:{ADDRESS.pattern})|(?<![\w.+-])[\w.+-]+@\w+\.[\w.]+", regex.ASCII)
_TAG = regex.compile(r"(?<![A-Za-z\d&])[@#＠＃][A-Za-z\d_]{2,60}(?![A-Za-z\d_])")
_MODEL = re.compile(r"[ -]?(?:[a-z]{1,2}\d|\d{1,3}(?:[acirtx]| ?(?:pro|ultra|lite|xl))\b)", re.I)
_NUMBER = re.compile(r" ?(?:[xv]\d|\d{1,2}(?![\d.,:%]\d|\d|%))", re.I)
_BEFORE = "team boycott ban my shoton with the official ask get love ilove hello new madeby"
_AFTER = (
    "india in mobile phone smartphone support service care help official global uk us usa ng "
    "kenya southafrica za pk ph europe news fan user lover event launch series camera update "
    "watch tv store fail sucks pro max plus ultra note s"
)
_TAIL = re.compile(rf"(?:{'|'.join(_AFTER.split())}){{0,4}}(?:[a-z]{{0,2}}\d\w*)?")


class Found(NamedTuple):
    start: int
    end: int
    brand: str
    certain: bool
    """False where the words could be ordinary ones."""


class Finder:
    def __init__(self, aliases: Iterable[Alias]) -> None:
        self._aliases: dict[str, Alias] = {}
        self._joined: dict[str, Alias] = {}
        self._longest: dict[str, int] = {}
        for alias in aliases:
            key = _key(alias.text)
            self._aliases[key] = self._joined["".join(filter(str.isalnum, key))] = alias
        for key, alias in list(self._aliases.items()):
            for form in (key.replace(" ", ""), key.replace("'", "")):
                self._aliases.setdefault(form, alias)
        for units in sorted(filter(None, map(_UNIT.findall, self._aliases)), key=len):
            self._longest[units[0]] = len(units)

    def brand_called(self, name: str) -> str | None:
        alias = self._aliases.get(_key(name))
        return alias.brand if alias else None

    def find(self, text: str) -> list[Found]:
        """Return the mentions in order. The longest name wins, and links are passed over."""
        tagged = any(sign in text for sign in "@#＠＃")
        units = (_PLAIN_UNIT if text.isascii() else _UNIT).findall(_key(text))
        if not tagged and self._longest.keys().isdisjoint(units):
            return []
        text = _SKIPPED.sub(lambda link: "\0" * len(link[0]), text)
        found: list[Found] = []
        done = 0
        for tag in _TAG.finditer(text):
            found += self._in_words(
                text, [u.span() for u in _UNIT.finditer(text, done, tag.start())]
            )
            found += self._in_tag(text, *tag.span())
            done = tag.end()
        found += self._in_words(text, [unit.span() for unit in _UNIT.finditer(text, done)])
        return _merged(text, found)

    def _in_words(self, text: str, units: list[tuple[int, int]]) -> Iterator[Found]:
        done = 0
        for index, (start, first_end) in enumerate(units):
            longest = self._longest.get(_key(text[start:first_end]), 0) if start >= done else 0
            for _, end in reversed(units[index : index + longest]):
                alias = self._aliases.get(_key(text[start:end]))
                if alias and (alias.certainty != "numbered" or _NUMBER.match(text, end)):
                    done = end
                    if alias.brand:
                        certain = alias.certainty == "names" or bool(_MODEL.match(text, end))
                        yield Found(start, end, alias.brand, certain)
                    break

    def _in_tag(self, text: str, start: int, end: int) -> Iterator[Found]:
        """A tag is a name with the usual words around it, or has one among its parts."""
        body, is_handle = text[start + 1 : end].lower().replace("_", ""), text[start] in "@＠"
        for rest in (body[len(x) :] for x in ("", *_BEFORE.split()) if body.startswith(x)):
            for size in range(len(rest), 1, -1):
                alias, tail = self._joined.get(rest[:size]), rest[size:]
                if alias and alias.brand is None:
                    return
                if alias and alias.brand and alias.certainty != "numbered" and self._is_tail(tail):
                    certain = alias.certainty == "names" or is_handle or len(tail) > 1
                    yield Found(start, end, alias.brand, certain)
                    return
        edges = [start + 1, *(seam.start() for seam in SEAM.finditer(text, start + 1, end)), end]
        parts = [(a + (text[a] == "_"), b) for a, b in pairwise(edges) if a < b]
        # Short names turn up by chance among a tag's letters.
        yield from (one for one in self._in_words(text, parts) if one.end - one.start > 3)

    def _is_tail(self, tail: str) -> bool:
        """Also another name, as in #samsunggalaxys24."""
        cuts = (0, *(n for n in range(4, len(tail) + 1) if tail[:n] in self._joined))
        return any(_TAIL.fullmatch(tail, cut) for cut in cuts)


def _key(text: str) -> str:
    if text.isascii() and text.isalnum():
        return text.lower()
    return _GAP.sub(" ", fold(text).replace("\u200c", "").replace("\u200d", "")).strip()


def _merged(text: str, found: Iterable[Found]) -> list[Found]:
    """A maker and its product line side by side are one mention."""
    merged: list[Found] = []
    for one in found:
        last = merged[-1] if merged else None
        if (
            last
            and last.brand == one.brand
            and text[last.end : one.start] in ("", " ")
            and text[one.start] not in "@#"
            and _key(text[last.start : last.end]) != _key(text[one.start : one.end])
        ):
            merged[-1] = Found(last.start, one.end, one.brand, True)
        else:
            merged.append(one)
    return merged
