"""Picks the pairs to learn from: plain headlines that the article's opening supports."""

import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import regex

from feedtint.dedupe import find_leaks
from feedtint.generate.headlines.article import opening_of, sentences_of

SHARES = {
    "phones": 450,
    "technology": 4300,
    "india": 450,
    "inshorts": 1500,
    "politics": 800,
    "bbc": 150,
}
"""The most pairs to take of each group. Those about phones are read twice."""
HELD_OUT = 0.08
SUPPORT = 0.65

_WORD = regex.compile(r"\w+")
_SMALL = frozenset("a an and as at be by for from in is it its of on s the to will with".split())
_CHATTY = regex.compile(
    r"[?!|]|\.\.|…| [-–—] |\b(?:you|your|i|we|our|my|how|why|what|here|this|these|best|review"
    r"|podcast|deals?|morning after|watch live|opinion|just|finally|kaise|kare|hai|ke|ko|ki)\b",
    regex.IGNORECASE,
)
_PHONES = regex.compile(r"\b(?:smartphones?|Galaxy|Pixel|OnePlus|Xiaomi|Motorola|Oppo|Realme)\b")


class Pair(NamedTuple):
    group: str
    headline: str
    opening: str
    article: str


def pairs(data: Path) -> tuple[list[Pair], list[Pair]]:
    """Return the pairs to train on, and those held out."""
    found = {}
    for group, title, body in _articles(data):
        title = title.split("\\n")[-1].strip()
        headline = opening_of([title]).rstrip(".")
        if not headline.isascii() or not 6 <= len(headline.split()) <= 19:
            continue
        if _CHATTY.search(headline):
            continue
        # Many bodies repeat their headline, which would teach copying the first line.
        body = body.replace(title, "")
        opening = opening_of(sentences_of(body))
        if len(opening.split()) >= 35 and _is_supported(headline, opening):
            found[headline.lower()] = Pair(group, _recased(headline, body), opening, body)
    usable = list(found.values())
    chance = random.Random(0)
    chance.shuffle(usable)
    training, held_out = [], []
    for group, most in SHARES.items():
        members = [pair for pair in usable if pair.group == group]
        held = min(50, round(HELD_OUT * len(members)))
        held_out += members[:held]
        # Longer headlines tell more, so they have the better chance.
        rest = sorted(members[held:], key=lambda pair: chance.gauss(len(pair.headline.split()), 3))
        training += rest[-most:] * (2 if group == "phones" else 1)
    return _unseen(training, data, held_out), held_out


def _rows(data: Path, name: str) -> list[dict[str, str]]:
    with gzip.open(data / f"{name}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def _articles(data: Path) -> Iterator[tuple[str, str, str]]:
    for row in _rows(data, "tech_articles_2023_2026/all"):
        if row["date"].startswith("2023"):
            group = "phones" if _PHONES.search(row["title"]) else "technology"
            yield group, row["title"], row["body"]
    for row in _rows(data, "bridgei2i_articles/all"):
        yield "phones" if row["label"] == "mobile_tech" else "india", row["headline"], row["text"]
    for group, name in [
        ("inshorts", "inshorts_2020/all"),
        ("inshorts", "inshorts_2021/all"),
        ("politics", "allsides_articles/train"),
        ("bbc", "bbc2005/all"),
    ]:
        yield from ((group, row["title"], row["body"]) for row in _rows(data, name))


def _is_supported(headline: str, opening: str) -> bool:
    """Most of its words are in the opening, and so is every number."""
    stems = {word[:5] for word in _WORD.findall(opening.lower())}
    words = [word for word in _WORD.findall(headline.lower()) if word not in _SMALL]
    missing = [word for word in words if word[:5] not in stems]
    return len(missing) <= (1 - SUPPORT) * len(words) and all(map(str.isalpha, missing))


def _recased(headline: str, body: str) -> str:
    """Turn Title Case into sentence case, keeping the capitals that the article has."""
    words = _WORD.findall(headline)
    if any(word.islower() and len(word) > 4 for word in words):
        return headline
    written = set(_WORD.findall(body))
    inside = set(regex.findall(r"(?<=[\w,] [\"'“‘]?|-)\w+", body))

    def recase(match: regex.Match[str]) -> str:
        word = match[0]
        is_name = word in inside or (word in written and word.lower() not in written)
        common = word.istitle() and word.isalpha() and (word.lower() in _SMALL or not is_name)
        return word.lower() if match.start() and common else word

    return _WORD.sub(recase, headline)


def _unseen(training: list[Pair], data: Path, held_out: list[Pair]) -> list[Pair]:
    """Drop the near-copies of evaluation rows, by article and by headline."""
    rows = _rows(data, "ndtv_gadgets_articles/all") + _rows(data, "bridgei2i_eval/test")
    rows += [{"text": pair.article, "headline": pair.headline} for pair in held_out]
    texts = [row["text"] for row in rows]
    titles = [row.get("headline") or row["text"].strip().partition("\n")[0] for row in rows]
    by_text = find_leaks([pair.article for pair in training], texts)
    by_opening = find_leaks(
        [pair.opening for pair in training], [opening_of(sentences_of(text)) for text in texts]
    )
    by_title = find_leaks([pair.headline for pair in training], titles)
    leaks = zip(training, by_text, by_opening, by_title, strict=True)
    return [pair for pair, *sources in leaks if sources == [None] * 3]
