"""Rows made from other rows, for what the data lacks."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import wordfreq

from feedtint.emojis import keywords
from feedtint.text.words import is_devanagari, is_han, split
from recipes.encoder.corpus import Example

LATIN_LANGUAGES = (
    "ca cs da de de de es es fi fil fr fr hu id it lt lv nb nl pl pt pt ro sh sk sl sv tr vi"
)


def romanised(
    rows: Sequence[Example], spellings: Mapping[str, Counter[str]], rng: random.Random
) -> Iterator[Example]:
    """Hindi rows as Hinglish, each word in one of its known spellings."""
    for row in rows:
        words = []
        for word in row.words:
            if known := spellings.get(word):
                words += rng.choices(list(known), [count**0.5 for count in known.values()])
            elif not is_devanagari(word):
                words.append(word)
        yield Example(words, "hi-Latn", row.labels)


def joined(rows: Sequence[Example], count: int, rng: random.Random) -> Iterator[Example]:
    """Two headlines as one, which is grave if either is: pleasant words do not dilute harm."""
    short = [row for row in rows if len(row.words) <= 13]
    grave = [row for row in short if "grave" in row.labels["gravity"]]
    ordinary = [row for row in short if "ordinary" in row.labels["gravity"]]
    for _ in range(count):
        first, second = rng.choice(ordinary), rng.choice(rng.choice([grave, ordinary]))
        pair = (first, second) if rng.random() < 0.7 else (second, first)
        words = [*pair[0].words, rng.choice([":", ",", ".", "-", "as", "after"]), *pair[1].words]
        kept = ["gravity", "emoji"] if "grave" in second.labels["gravity"] else ["gravity"]
        yield Example(words, second.language, {head: second.labels[head] for head in kept})


def named() -> Iterator[Example]:
    """Each keyword alone, so that the rare emoji are met in every language."""
    for phrase, keyword in keywords.entries():
        words = split(phrase)
        language = "zh" if is_han(words[0]) else "hi" if is_devanagari(words[0]) else "unknown"
        yield Example(words, language, {"emoji": {keyword.emoji: 1}})


def fragments(rows: Sequence[Example], count: int, rng: random.Random) -> Iterator[Example]:
    """A few words of a row, so that shortness says nothing of the language."""
    for row in rng.choices(rows, k=count):
        size = rng.randint(1 if row.language == "en" else 3, 5)
        start = rng.randint(0, max(0, len(row.words) - size))
        yield Example(row.words[start : start + size], row.language)


def foreign(english: Sequence[Example], count: int, rng: random.Random) -> Iterator[Example]:
    """Words of other languages drawn by frequency, among numbers, names and English words."""
    languages = LATIN_LANGUAGES.split()
    for language in languages:
        words = wordfreq.top_n_list(language, 30_000, "small")
        weights = list(
            accumulate(wordfreq.word_frequency(w, language, "small") ** 0.75 for w in words)
        )
        for _ in range(count // len(languages)):
            drawn = rng.choices(words, cum_weights=weights, k=rng.randint(2, 10))
            while len(drawn) > 3 and rng.random() < 0.5:
                drawn.insert(
                    rng.randrange(len(drawn)), rng.choice(rng.choice(english).words or ["-"])
                )
            while rng.random() < 0.5:
                number = str(rng.randrange(rng.choice([30, 2030])))
                drawn.insert(rng.randrange(len(drawn)), rng.choice([*":,.-'?\"[", number, number]))
            yield Example(split(" ".join(drawn)), "other")
