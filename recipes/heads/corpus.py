"""The rows that the light heads learn from, set by set."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from feedtint.emojis.tact import CHEERFUL
from feedtint.text.emoji import bare
from feedtint.text.posts import split_post
from recipes.attitudes import corpus as posts
from recipes.encoder import augment
from recipes.encoder import corpus as headlines
from recipes.encoder.corpus import Example, read

TWEETS = "tweets_with_emoji/train.jsonl.gz"
EASTER = frozenset("🐰 🐇 🐣 🐥 🐤 🥚".split())
NEWS_SIDES = dict.fromkeys(["happy", "warm", "amused"], "positive")
NEWS_SIDES |= dict.fromkeys(["worried", "angry", "sad"], "negative")
MOST_ALIKE = 3
_OF_EASTER = re.compile(r"easter|egg|bunn|rabbit|chick|hop|hatch")
_SPAM = re.compile(r"\b(?:airdrop|nfts?|whitelist|onlyfans|dm me|link in bio|giveaway|promo)\b")
_OF_PHONES = re.compile(r"phone|mobile|android|samsung|\bapps?\b|\bios\b|5g")


def tweets(data: Path) -> Iterator[Example]:
    """Leave out spam, templates, and the Easter emoji of tweets that do not speak of Easter."""
    openings: Counter[tuple[str, ...]] = Counter()
    for row in read(data / TWEETS):
        words, lower = split_post(row["text"]), row["text"].lower()
        opening = tuple(word for word in words if word.isalpha())[:6]
        openings[opening] += 1
        emoji = [x for x in row["labels"] if x not in EASTER or _OF_EASTER.search(lower)][:4]
        if emoji and opening and openings[opening] <= MOST_ALIKE and not _SPAM.search(lower):
            labels = {"post_emoji": dict.fromkeys(emoji, 1)}
            if posts.one_in(8, lower) and not _OF_PHONES.search(lower):
                labels["mobile_tech"] = {"no": 1}
            if posts.one_in(2, lower) and all(bare(one) in CHEERFUL for one in emoji):
                labels["post_gravity"] = {"ordinary": 1}
            yield Example(words[:40], "", labels)


def public(data: Path) -> Iterator[Example]:
    """A part of each sentiment set. SentiMix holds English tweets too, so it gives no language."""
    for post in (*posts.tweeteval(data), *posts.goemotions(data)):
        if not post.held_out and posts.one_in(3, post.text):
            yield Example(split_post(post.text), "en", post.labels)
    for row in read(data / "sentimix_hinglish/train.jsonl.gz"):
        tags = Counter(row["tags"])
        if tags["hindi"] > 4 * tags["english"]:
            yield Example(split_post(row["text"]), "hi", {"sentiment": {row["label"]: 1}})


def phones(data: Path) -> Iterator[Example]:
    for row in read(data / "brand_labels/train.jsonl.gz"):
        labels = {"mobile_tech": {"yes" if row["mobile_tech"] else "no": 1}}
        yield Example(split_post(row["text"]), "", labels, posts.one_in(8, row["text"]))


def written(_: Path) -> Iterator[Example]:
    for post in posts.written():
        yield Example(split_post(post.text), post.language, post.labels, post.held_out)


def news(data: Path) -> Iterator[Example]:
    """A headline's sentiment follows its reader's emotion, and a plain one's writer is neutral."""
    for row in headlines.labelled(data) + headlines.written():
        [emotion], [topic] = row.labels["reader_emotion"], row.labels["topic"]
        if posts.one_in(2, " ".join(row.words)) or row.language != "en":
            labels = {"post_gravity": row.labels["gravity"]}
            if emotion not in ("surprised", "amused"):
                labels["sentiment"] = {NEWS_SIDES.get(emotion, "neutral"): 1}
            if posts.one_in(3, str(row.words)) and not {"!", "?", "i", "my"} & {*row.words}:
                labels["writer_emotion"] = {"neutral": 1}
            if topic not in ("technology", "business", "gaming"):
                labels["mobile_tech"] = {"no": 1}
            yield Example(row.words, row.language, labels, row.held_out)


def foreign(data: Path) -> Iterator[Example]:
    english = [row for row in headlines.labelled(data) if row.language == "en"]
    yield from headlines.unsupported()
    yield from augment.foreign(english, 9000, random.Random(0))
    yield from augment.fragments(list(public(data)), 6000, random.Random(0))


SETS = {tweets: 1, public: 1, phones: 5, written: 4, news: 1, foreign: 1}
"""How many times each is read in a pass."""
THEME_WEIGHTS = {tweets: 0.02, phones: 1.0, written: 0.08, news: 0.02}
