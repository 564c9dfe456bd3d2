"""Writes several headlines with a T5, and keeps the best of those that are faithful."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import regex

from feedtint.errors import needs_extra
from feedtint.generate import models
from feedtint.generate.headlines import adapter
from feedtint.generate.headlines.article import SENTENCE_END
from feedtint.generate.headlines.english import capitalised
from feedtint.generate.headlines.faithful import Article
from feedtint.generate.headlines.shortening import is_closed, tidied
from feedtint.generate.headlines.terms import fits, interest, term_counts
from feedtint.generate.headlines.wording import whole

BASE = "google/flan-t5-small"
PROMPT = "Write a title: "
LONGEST_INPUT = 192
"""Tokens, like the lengths below."""
SEARCH = {"beam_size": 4, "min_decoding_length": 8, "max_decoding_length": 40}
BATCH = 16
FEWEST_WORDS = 4
INTEREST_WEIGHT = 1.5
_UNFINISHED = regex.compile(
    rf"(?:{whole('english', 'auxiliaries')}"
    r"|\b(?:the|an?|and|or|but|of|to|with|for|from|by|at|that|its)|[,:;-])$"
)
_LOOP = regex.compile(r"(?i)\b(\w+)\W+\1\b|\b(\w+ \w+ \w+)\b.*\b\2\b")


class Draft(NamedTuple):
    text: str
    score: float
    """The mean log probability of its tokens."""


class Writer:
    def __init__(self, source: models.Source, threads: int | None) -> None:
        # Some releases of transformers save only the one file, and some only the other.
        name = (
            "spiece.model"
            if Path(source, "spiece.model").expanduser().is_file()
            else "tokenizer.json"
        )
        model = models.load(source, [name], change=adapter.change(), threads=threads)
        self._runtime = model.runtime
        self._split = _splitter(model.folder / name)

    def write(self, openings: Sequence[str]) -> list[str | None]:
        """None where no draft is faithful."""
        return list(map(best, self.drafts(openings), openings))

    def drafts(self, openings: Sequence[str]) -> list[list[Draft]]:
        results = self._runtime.translate_batch(
            [[*self._split(PROMPT + text)[:LONGEST_INPUT], "</s>"] for text in openings],
            max_batch_size=BATCH,
            num_hypotheses=SEARCH["beam_size"],
            return_scores=True,
            disable_unk=True,
            **SEARCH,
        )
        return [
            [
                Draft(tidied("".join(tokens).replace("▁", " ")), score)
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                if len(tokens) < SEARCH["max_decoding_length"]
            ]
            for result in results
        ]


def best(drafts: Sequence[Draft], opening: str) -> str | None:
    article, counts = Article(opening), term_counts(SENTENCE_END.split(opening))
    ranked = sorted(drafts, key=lambda x: -x.score - INTEREST_WEIGHT * interest(x.text, counts))
    passed = (x.text for x in ranked if _reads_well(x.text) and not article.fault(x.text))
    return next(map(capitalised, passed), None)


def _reads_well(text: str) -> bool:
    broken = _UNFINISHED.search(text) or _LOOP.search(text) or "<" in text
    return len(text.split()) >= FEWEST_WORDS and fits(text) and is_closed(text) and not broken


def _splitter(path: Path) -> Callable[[str], Any]:
    with needs_extra("generate", "writing headlines"):
        from sentencepiece import SentencePieceProcessor
        from tokenizers import Tokenizer
    if path.suffix == ".model":
        return SentencePieceProcessor(model_file=str(path), out_type=str).encode
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    return lambda text: tokenizer.encode(text, add_special_tokens=False).tokens
