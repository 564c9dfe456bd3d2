"""Reads the posts, reviews and news sentences that attitudes are learnt from."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from feedtint.brands import catalogue
from feedtint.brands.finder import Finder
from feedtint.emojis.tact import SOBER
from feedtint.encoder.marking import Span
from feedtint.text.emoji import bare
from recipes.encoder import corpus as headlines
from recipes.encoder.corpus import Labels, read

POSTS = Path(__file__).parents[1] / "posts"
SIDES = {"-": "negative", "0": "neutral", "+": "positive"}
EMOTIONS = {
    "a": "anger", "d": "disgust", "f": "fear", "j": "joy", "s": "sadness", "u": "surprise",
    "n": "neutral",
}  # fmt: skip
ORDINARY = "ordinary"
_GLAD = set("🥳 🎉 🎂 🎈 🎁 😍 🥰 😂 🤣 😊 ☺️ 😎 😋 😅".split())
_KIN = re.compile(
    r"\b(?:m[ou]m|mother|dad|father|son|daughter|sister|brother|grand[mp]a|niece|nephew|wife"
    r"|husband|my baby|my boy|dog|puppy|cat|birthday|anniversary)\b",
    re.IGNORECASE,
)
_MARK = re.compile(r"\[([^][{}]+):([-+0x])\]|\{([^][{}]+):([-+0x])\}")


@dataclass(frozen=True)
class Target:
    span: Span
    """`hidden` where the target is a brand."""
    label: str
    """A side, or ORDINARY for a word that only looks like a brand; empty where unknown."""
    weight: float = 1.0
    shown: bool = False
    """A brand whose name is not hidden, and which the model must tell from an ordinary word."""


@dataclass
class Post:
    text: str
    language: str = "en"
    labels: Labels = field(default_factory=dict)
    targets: list[Target] = field(default_factory=list)
    held_out: bool = False


def tweeteval(data: Path) -> Iterator[Post]:
    for name in ("train_rebuilt", "validation"):
        for row in read(data / f"tweeteval_sentiment/{name}.jsonl.gz"):
            text = re.sub(r"\\u([0-9a-fA-F]{4})", lambda m: chr(int(m[1], 16)), row["text"])
            text = text.replace("\\", "").strip('" ')
            labels: Labels = {"sentiment": {row["label"]: 1}}
            if row["label"] == "positive":
                labels["post_gravity"] = {"ordinary": 0.2}
            yield Post(text, "en", labels, held_out=name == "validation")


def sentimix(data: Path) -> Iterator[Post]:
    for name in ("train", "dev"):
        for row in read(data / f"sentimix_hinglish/{name}.jsonl.gz"):
            held_out = name == "dev" and one_in(2, row["text"])
            yield Post(row["text"], "hi-Latn", {"sentiment": {row["label"]: 1}}, held_out=held_out)


def goemotions(data: Path) -> Iterator[Post]:
    """A row's sentiment is taken only where its emotions leave no doubt."""
    for name in ("train", "validation"):
        for row in read(data / f"goemotions/{name}.jsonl.gz"):
            labels: Labels = {"writer_emotion": dict.fromkeys(row["ekman"], 1)}
            doubtful = {"amusement", "approval", "caring", "desire", "remorse", "disapproval"}
            if row["sentiment"] in (["positive"], ["negative"]) and not doubtful & {*row["labels"]}:
                labels["sentiment"] = {row["sentiment"][0]: 1}
            if row["labels"] == ["grief"]:
                labels["post_gravity"] = {"grave": 1}
            elif row["ekman"] in (["joy"], ["neutral"], ["surprise"]):
                labels["post_gravity"] = {"ordinary": 0.2}
            if len(row["ekman"]) == 1 or name == "train":
                yield Post(row["text"], "en", labels, held_out=name == "validation")


def aspects(data: Path, name: str, language: str = "en", held: int = 0) -> Iterator[Post]:
    """A set with a row for each target. One sentence in `held` is held out."""
    by_text = defaultdict(list)
    for row in read(data / f"{name}.jsonl.gz"):
        if row["start"] is not None and row["label"] in SIDES.values():
            by_text[row["text"]].append(Target(Span(row["start"], row["end"]), row["label"]))
    for text, targets in by_text.items():
        yield Post(text, language, {}, _apart(targets), bool(held) and one_in(held, text))


def sentfin(data: Path) -> Iterator[Post]:
    for row in read(data / "sentfin/all.jsonl.gz"):
        targets = [
            Target(Span(start, start + len(name), True), label)
            for name, label in row["entities"].items()
            if name and (start := row["text"].find(name)) >= 0 and label in SIDES.values()
        ]
        if targets:
            yield Post(row["text"], targets=_apart(targets))


def phones(data: Path) -> Iterator[Post]:
    """The labels are by maker, so each mention takes a share of its maker's."""
    finder = Finder(catalogue.phones())
    for row in read(data / "brand_labels/train.jsonl.gz"):
        found = finder.find(row["text"])
        counts = Counter(one.brand for one in found)
        targets = [
            Target(
                Span(start, end, certain),
                row["brands"].get(brand, "" if certain else ORDINARY),
                1.5 / counts[brand] ** 0.5,
                shown=not certain,
            )
            for start, end, brand, certain in found
        ]
        yield Post(row["text"], targets=targets, held_out=one_in(8, row["text"]))


def news(data: Path) -> Iterator[Post]:
    """People post news too. Grave and serious headlines are drawn more often than the rest."""
    for row in headlines.labelled(data) + headlines.written():
        text, gravity = " ".join(row.words), row.labels["gravity"]
        if "ordinary" not in gravity or one_in(3, text):
            yield Post(text, row.language, {"post_gravity": gravity}, held_out=row.held_out)


def family(data: Path) -> Iterator[Post]:
    """Happy posts about kin and pets. Without them, naming a relative looks like mourning one."""
    for row in read(data / "tweets_with_emoji/train.jsonl.gz"):
        if len(row["text"]) < 110 and set(row["labels"]) <= _GLAD and _KIN.search(row["text"]):
            yield Post(row["text"], labels={"post_gravity": {"ordinary": 1}})
    yield from [post for post in written("*_family.txt") for _ in range(8)]


def written(files: str = "*_*.txt") -> Iterator[Post]:
    """The format is in the recipes' README."""
    for path in sorted(POSTS.glob(files)):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
            side, emotion, mobile, emoji, marked = line.split("|", 4)
            labels: Labels = {
                "sentiment": {SIDES[side]: 1},
                "writer_emotion": {EMOTIONS[emotion]: 1},
                "mobile_tech": {"yes" if mobile == "y" else "no": 1},
            }
            if gravity := _gravity(path.stem.split("_")[1], side, emotion, emoji):
                labels["post_gravity"] = {gravity: 1}
            if emoji:
                labels["post_emoji"] = {emoji: 1}
            text, targets = unmarked(marked)
            held_out = one_in(20, f"{path.name}{number // 5}")
            yield Post(text, path.name.split("_")[0], labels, targets, held_out)


def unmarked(marked: str) -> tuple[str, list[Target]]:
    text, targets, done = "", [], 0
    for match in _MARK.finditer(marked):
        text += marked[done : match.start()]
        name, sign = match[1] or match[3], match[2] or match[4]
        span = Span(len(text), len(text) + len(name), bool(match[1]) and sign != "x")
        targets.append(Target(span, SIDES.get(sign, ORDINARY)))
        text, done = text + name, match.end()
    return text + marked[done:], targets


def one_in(count: int, key: str) -> bool:
    return zlib.crc32(key.encode()) % count == 0


def _gravity(subject: str, side: str, emotion: str, emoji: str) -> str | None:
    """Only where a file's subject and the line's labels leave no doubt."""
    if subject == "grave":
        return "grave"
    if subject in ("figures", "family", "contrast", "aspects"):
        return "ordinary"
    if subject in ("everyday", "short", "mixed", "senses", "opinions") and emoji:
        lighthearted = side != "-" or (emotion != "f" and subject != "opinions")
        return "ordinary" if lighthearted and bare(emoji) not in SOBER else None
    return None


def _apart(targets: list[Target]) -> list[Target]:
    kept: list[Target] = []
    for target in sorted(targets, key=lambda one: one.span):
        if not kept or kept[-1].span.end <= target.span.start:
            kept.append(target)
    return kept
