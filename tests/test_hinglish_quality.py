"""Floors under the figures in docs/hinglish.md. Run with -s to print the figures."""

import gzip
import json
from statistics import mean
from unicodedata import normalize

from feedtint.hinglish import tag_words, transliterate
from feedtint.text.words import fold


def rows(shared, name):
    with gzip.open(shared / "data" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def share(name, results):
    results = list(results)
    print(f"{name}: {mean(results):.4f} of {len(results)}")
    return mean(results)


def test_language_by_word(shared):
    results = []
    for row in rows(shared, "hinglid/test"):
        found = {word.start: word.language for word in tag_words(" ".join(row["tokens"]))}
        start = 0
        for token, tag in zip(row["tokens"], row["tags"], strict=True):
            results.append((token, found.get(start) == tag[:2]))
            start += len(token) + 1
    # The goal is 0.95.
    assert share("words of letters", (right for token, right in results if token.isalpha())) >= 0.91
    assert share("all tokens", (right for _, right in results)) >= 0.90


def test_single_words(shared):
    results = (
        transliterate(row["roman"], all_hindi=True) == normalize("NFC", row["native"])
        for row in rows(shared, "dakshina_hi/test")
    )
    assert share("Dakshina", results) >= 0.56


def test_queries(shared):
    hindi, english = [], []
    for row in rows(shared, "fire2013_hinglish/dev"):
        found = transliterate(" ".join(row["tokens"])).split(" ")
        for word, token, native in zip(found, row["tokens"], row["native"], strict=True):
            if native:
                hindi.append((word, normalize("NFC", native)))
            else:
                english.append(word == token)
    assert share("exact", (word == native for word, native in hindi)) >= 0.87  # The goal is 0.88.
    assert share("folded", (fold(word) == fold(native) for word, native in hindi)) >= 0.88
    assert share("English kept", english) >= 0.965
