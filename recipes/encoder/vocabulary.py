"""Extends the English base vocabulary to Hindi, Hinglish and Chinese.

A new token's vector is its own small offset, plus its script's offset, plus the mean of the
vectors of its English gloss. The tie holds through training, so that what 370,000 English
headlines teach about "cricket" also holds for क्रिकेट and 板球.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from feedtint.encoder.tokenizer import Tokenizer, sound
from feedtint.text.words import fold, is_devanagari, is_han, split
from recipes.encoder.corpus import Example

GLOSSARY = Path(__file__).parents[1] / "glossary"
SPECIALS = ("[CLS]", "[SEP]", "[UNK]")
NEW_WORD_COUNT = 30
HINDI_PIECES = 700
GLOSS_TOKENS = 4


@dataclass
class Vocabulary:
    tokenizer: Tokenizer
    base_ids: list[int]
    """The base model's id of each token that came from it. These tokens come first."""
    glosses: list[list[int]]
    """For every token, the tokens whose mean it is tied to."""
    scripts: list[int]
    """For every token: 0 for English, 1 for Hindi in either script, 2 for Chinese."""

    def add(self, gloss: Sequence[int], script: int) -> int:
        self.glosses.append(list(gloss[:GLOSS_TOKENS]))
        self.scripts.append(script)
        return len(self.scripts) - 1


def glossary(language: str) -> Iterator[tuple[str, str, list[str]]]:
    """Yield each word once, with its English gloss and its Hinglish spellings."""
    seen = set()
    for path in sorted(GLOSSARY.glob(f"{language}*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            word, gloss, spellings, *_ = (*fold(line).split("="), "", "")
            wanted = language == "posts" or not word.isascii()
            if gloss and wanted and split(word) == [word] and word not in seen:
                seen.add(word)
                yield word, gloss, [one for one in spellings.split(",") if one.isalpha()]


def hinglish_spellings(examples: Iterable[Example]) -> dict[str, Counter[str]]:
    """Count each Hindi word's spellings, in the glossary and the rows that have both scripts."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for word, _, listed in glossary("hi"):
        spellings[word].update(listed)
    for example in examples:
        native = split(example.hindi)
        if len(native) == len(example.words):
            for word, roman in zip(native, example.words, strict=True):
                if is_devanagari(word) and roman.isascii() and roman.isalpha():
                    spellings[word][roman] += 1
    return spellings


def english(base_tokens: Sequence[str], examples: Sequence[Example]) -> Vocabulary:
    """The base model's English tokens, and a token for each common word that it would split."""
    kept = [t for t in base_tokens if (t.isascii() and not t.startswith("[")) or t in "£€¥₹°"]
    kept = [*SPECIALS, *kept]
    position = {token: index for index, token in enumerate(base_tokens)}
    words: dict[str, int] = {}
    pieces = {token: index for index, token in enumerate(kept) if token not in SPECIALS}
    tokenizer = Tokenizer(words, {}, pieces)
    vocabulary = Vocabulary(
        tokenizer, [position[token] for token in kept], [[] for _ in kept], [0] * len(kept)
    )
    for word, count in _counts(examples)["en"].most_common():
        if count >= NEW_WORD_COUNT and word not in pieces and word.isascii():
            words[word] = vocabulary.add(tokenizer.encode([word]), 0)
    return vocabulary


def multilingual(base: Vocabulary, examples: Sequence[Example]) -> Vocabulary:
    """Add the glossary's words after the English tokens, which keep their ids."""
    source = base.tokenizer
    words, pieces = dict(source.words), dict(source.pieces)
    sounds: dict[str, int] = {}
    vocabulary = Vocabulary(
        Tokenizer(words, sounds, pieces), base.base_ids, list(base.glosses), list(base.scripts)
    )
    counts = _counts(examples)
    for word, gloss, _ in glossary("zh"):
        words[word] = vocabulary.add(source.encode(split(gloss)), 2)

    spellings = hinglish_spellings(examples)
    for word, gloss, _ in glossary("hi"):
        token = vocabulary.add(source.encode(split(gloss)), 1)
        # A long word also stands for its unlisted inflections.
        (pieces if len(word) >= 4 else words)[word] = token
        for roman in spellings[word]:
            # A spelling that is also an English word keeps its English token.
            if counts["en"][roman] < max(3, counts["hi"][word] / 10) and roman not in gloss.split():
                words.setdefault(roman, token)
                if len(sound(roman)) >= 5:
                    sounds.setdefault(sound(roman), token)

    for piece in _hindi_pieces(word for word in counts["hi"] if is_devanagari(word)):
        pieces[piece] = vocabulary.add([], 1)
    for character in sorted({c for run in counts["zh"] if is_han(run) for c in run} - set(words)):
        words[character] = vocabulary.add([], 2)
    return vocabulary


def _counts(examples: Iterable[Example]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        counts[example.language].update(example.words)
    return counts


def _hindi_pieces(words: Iterable[str]) -> list[str]:
    """Every letter, and the commonest short runs of letters, to spell unlisted words with."""
    runs = Counter(
        ("##" if start else "") + word[start : start + size]
        for word in words
        for size in (2, 3)
        for start in range(len(word) - size + 1)
    )
    letters = [mark + chr(code) for code in range(0x900, 0x980) for mark in ("", "##")]
    return letters + [run for run, _ in runs.most_common(HINDI_PIECES)]
