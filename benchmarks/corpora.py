"""The texts that the benchmarks run on."""

import gzip
import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

FILES = {
    "English headlines": "rss_2026/all",
    "Hindi headlines": "indicnews_hi_headlines/test",
    "Chinese headlines": "thucnews_titles/test",
    "English posts": "tweeteval_sentiment/test",
    "Hinglish posts": "hinglid/test",
    "English articles": "ndtv_gadgets_articles/all",
    "Hindi articles": "bridgei2i_articles/all",
}
_DEVANAGARI = re.compile("[\u0900-\u097f]")


def texts_of(path: Path) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return list(dict.fromkeys(json.loads(line)["text"] for line in lines))


def spliced(texts: Sequence[str], chance: random.Random) -> str:
    """The first half of one text, and the second of another."""
    first, second = chance.sample(texts, 2)
    space = " " if first.count(" ") > 3 else ""
    a, b = (text.split(" ") if space else text for text in (first, second))
    return space.join([*a[: len(a) // 2], *b[len(b) // 2 :]])


def supply(data: Path, name: str) -> Iterator[str]:
    """All the real texts, and then spliced ones, so that hardly any is a repeat."""
    texts = texts_of(data / f"{FILES[name]}.jsonl.gz")
    if name.startswith("Hindi"):
        texts = [text for text in texts if 2 * len(_DEVANAGARI.findall(text)) > len(text)]
    chance = random.Random(1)
    yield from chance.sample(texts, len(texts))
    while True:
        yield spliced(texts, chance)


if __name__ == "__main__":
    data, name, rows, output = sys.argv[1:]
    with open(output, "w", encoding="utf-8") as file:
        for text in islice(supply(Path(data), name), int(rows)):
            print(json.dumps({"text": text}, ensure_ascii=False), file=file)
