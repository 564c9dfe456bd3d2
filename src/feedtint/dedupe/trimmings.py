"""Takes from a text's two ends what copying adds: retweet marks, labels, outlets and tags."""

import re
from typing import NamedTuple

import regex

from feedtint.dedupe import wording
from feedtint.dedupe.wording import name_of
from feedtint.text.words import HAN, fold, is_han

SHORTEST_HEADLINE = 8
OUTLET_WORDS, OUTLET_CHARACTERS = 4, 8

_OPENING = regex.compile(
    r"[\s\"'“.:]*+(?:(?:#?(?:[RQM]T|转发微博)\b\s*+/*+|//)\s*+@ ?[\w-]++|RT\b:?|UPDATE \d++-"
    r"|(?P<tag>#[^#\s]{1,30}#|[@#](?!\d)\w++)"
    r"|[\[【(](?P<label>[^\]】)]{1,24})[\]】)]|(?P<label>[^:|!丨]{1,24}?)(?:[:|!丨]| [-–—] ))",
    regex.IGNORECASE,
)
# These match backwards from the end of the text.
_POINTER = regex.compile(
    rf"(?r)(?<=[\p{{P}}|]\s{{0,3}}|\s\s)(?:{'|'.join(wording.POINTERS)})[\s:>.!-]*+",
    regex.IGNORECASE,
)
_CLOSING = regex.compile(
    r"(?r)(?:\bvia @\w++|(?P<tag>#[^#\s]{1,30}#|(?<![a-z\d])[@#](?!\d)\w++)"
    r"|[\[【(](?P<name>[^\[【(]{1,30})[\]】)])[\s.,;:!|–—-]*+",
    regex.IGNORECASE,
)
_SUFFIX = regex.compile(
    r"(?r)(?P<mark>\s[-–—]++\s|[|丨]|(?<=\p{Han})_|[-–—_]++|[:,]|\s(?:[Bb]y|via)\s)"
    r"(?P<name>[^|丨]{1,40}?)[\s:|]*+"
)
_TRIMMED = re.compile(r"[@#:|丨!_(\[【–—]|\s-|-[^\x00-\x7f]|^\W*rt\b|^update|\.com\b")
_PROSE = re.compile(r"(?<!\S)(?!of |the |and )[a-z]+(?!\S)")


class Trimmed(NamedTuple):
    """What is left, and what was taken off but might say something: tags and an unlisted suffix."""

    text: str
    opening: list[str]
    closing: list[str]
    suffix: list[str]


def trimmed(text: str, *, had_link: bool) -> Trimmed:
    if had_link and (pointer := _POINTER.match(text)):
        text = text[: pointer.start()]
    opening: list[str] = []
    closing: list[str] = []
    suffix: list[str] = []
    if _TRIMMED.search(text.lower()):
        text = _without_closing(_without_opening(text, opening), closing, suffix)
    return Trimmed(text, opening, closing[::-1], suffix)


def _without_opening(text: str, tags: list[str]) -> str:
    start = 0
    while match := _OPENING.match(text, start):
        if match["label"] and (name := name_of(match["label"])) not in wording.LABELS:
            if name not in wording.OUTLETS:
                break
            tags.append(name)
        _keep(match["tag"], tags)
        start = match.end()
    return text[start:]


def _without_closing(text: str, tags: list[str], suffix: list[str]) -> str:
    end = len(text)
    while True:
        match = _CLOSING.match(text, 0, end)
        if match and (not match["name"] or _is_listed(name_of(match["name"]))):
            _keep(match["tag"], tags)
        elif (match := _SUFFIX.match(text, 0, end)) and match.start() >= SHORTEST_HEADLINE:
            mark, name = match["mark"], name_of(match["name"])
            set_apart = mark in ("|", "丨", "_") or (mark[0].isspace() and mark[1] in "-–—")
            if not _is_outlet(name, mark, set_apart=set_apart):
                if suffix or not set_apart or not _is_short(name) or _PROSE.search(match["name"]):
                    break
                suffix.append(name)
        else:
            break
        end = match.start()
    return text[:end]


def _keep(tag: str | None, tags: list[str]) -> None:
    if tag and fold(tag.strip("#")) not in wording.HASHTAG_LABELS:
        tags.append(fold(tag))


def _is_listed(name: str) -> bool:
    return name in wording.LABELS or name in wording.OUTLETS


def _is_outlet(name: str, mark: str, *, set_apart: bool) -> bool:
    if HAN.search(name):
        ends_so = len(name) <= OUTLET_CHARACTERS and name.endswith(wording.OUTLET_ENDINGS)
        return _is_listed(name) or (ends_so and mark not in ":,")
    if not set_apart:
        return name in wording.LABELS if mark == ":" else mark[0] == " " and name.endswith(" com")
    return _is_listed(name) or (_is_short(name) and name.split()[-1] in wording.OUTLET_WORDS)


def _is_short(name: str) -> bool:
    """Whether it has the size of an outlet's name, and no number or negation."""
    words = name.split()
    if name and is_han(name[-1]):
        return len(name) < OUTLET_CHARACTERS and wording.TELLING.isdisjoint(name)
    return (
        0 < len(words) <= OUTLET_WORDS
        and wording.TELLING.isdisjoint(words)
        and not any(map(str.isdigit, words))
    )
