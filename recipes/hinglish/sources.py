"""Reads the text and the spellings that the models learn from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from feedtint.text.words import readable
from recipes.encoder.corpus import read
from recipes.hinglish.alignment import Pair

RECIPES = Path(__file__).parents[1]
NATIVE = re.compile("[ँ-ॣ]+")
ROMAN = re.compile("[a-z]+")
_WORD = re.compile(f"{NATIVE.pattern}|[a-z]+|[0-9]+")
_BRAND_MARK = re.compile(r"\[|:[-+0]\]")
# SentiMix has spaces inside its handles, hashtags and links, and cuts long posts short.
_NOT_WORDS = re.compile(r"[@#] ?\w+(?: _+ \w+)*|\w* ?….*|https? .*|^RT\b")


def normal(text: str) -> str:
    return unicodedata.normalize("NFC", readable(text))


def written(language: str) -> list[str]:
    """The model-written headlines and posts."""
    paths = [path for one in ("examples", "posts") for path in RECIPES.glob(f"{one}/{language}_*")]
    return [_BRAND_MARK.sub("", line.split("|", 4)[4]) for line in _lines(sorted(paths))]


def glossary() -> Iterator[tuple[str, str, list[str]]]:
    """Each word with its English sense and its Roman spellings."""
    for line in _lines(sorted(RECIPES.glob("glossary/hi*.txt"))):
        native, gloss, spellings = [*line.split("="), ""][:3]
        if NATIVE.fullmatch(native := normal(native)):
            yield native, gloss, list(filter(ROMAN.fullmatch, spellings.split(",")))


def listed(name: str) -> list[str]:
    """The entries of a model-written list in this folder."""
    lines = _lines([Path(__file__).with_name(f"{name}.txt")])
    return [entry for line in lines if line[:1] != "#" for entry in normal(line).split()]


def dakshina(data: Path) -> Counter[Pair]:
    rows = read(data / "dakshina_hi/train.jsonl.gz")
    pairs = {(row["roman"], normal(row["native"])): row["count"] for row in rows}
    return Counter({pair: count for pair, count in pairs.items() if _is_pair(pair)})


def headlines(data: Path) -> list[Pair]:
    rows = read(data / "headline_labels/train.jsonl.gz")
    return [(row["text"], row["hindi"]) for row in rows if "hindi" in row]


def lyrics(data: Path) -> list[Pair]:
    rows = read(data / "lyrics_translit/train.jsonl.gz")
    return sorted({(row["roman"], row["native"]) for row in rows})


def word_pairs(lines: list[Pair]) -> Counter[Pair]:
    """The words of the lines that match word for word."""
    split = ([_WORD.findall(normal(side).lower()) for side in line] for line in lines)
    matched = (zip(*sides, strict=True) for sides in split if len(sides[0]) == len(sides[1]))
    return Counter(pair for pairs in matched for pair in pairs if _is_pair(pair))


def news(data: Path) -> list[str]:
    """Sentences of Hindi news."""
    names = ("bridgei2i_articles/all", "bbc_hindi_headlines/train", "hindi_absa_iitp/all")
    texts = (row["text"] for name in names for row in read(data / f"{name}.jsonl.gz"))
    return sorted({one for text in texts for one in re.split("[।\n]", text) if NATIVE.search(one)})


def hinglish(data: Path) -> list[str]:
    """Hinglish as it is typed, with no tags."""
    texts = [row["text"] for row in read(data / "sentimix_hinglish/train.jsonl.gz")]
    for name in ("phinc/all", "dhar_codemixed/all", "cmu_hinglish_dog/train", "hinglish_top/train"):
        texts += [row["source"] for row in read(data / f"{name}.jsonl.gz")]
    texts += written("hi-Latn") + [roman for roman, _ in headlines(data)]
    return sorted({_NOT_WORDS.sub(" ", text).replace(" ’ ", "'").strip() for text in texts})


def _is_pair(pair: Pair) -> bool:
    return bool(ROMAN.fullmatch(pair[0]) and NATIVE.fullmatch(pair[1]))


def _lines(paths: list[Path]) -> list[str]:
    return [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
