"""The pipeline: split each text, encode it once, and decide."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Unpack

from feedtint.emojis.choice import Chooser
from feedtint.emojis.explanation import explain
from feedtint.emojis.placement import is_tinted, place
from feedtint.emojis.tact import Tact
from feedtint.encoder.reading import Reading
from feedtint.errors import FeedtintError
from feedtint.options import Keywords, Options, gather
from feedtint.text.language import has_letters, language_of
from feedtint.text.words import LONGEST_TEXT, split
from feedtint.tint import Prediction, Tint

BATCH_TEXTS = 1024
BATCH_CHARACTERS = 200_000
CANDIDATES = 5


def load(config: str | os.PathLike[str] | None = None, **options: Unpack[Keywords]) -> "Tinter":
    """Load the shipped model. `config` names a TOML file of options, which keywords override."""
    return Tinter(gather(config, options))


class Tinter:
    """Made by `load`. It never changes afterwards, so threads can share it."""

    def __init__(self, options: Options) -> None:
        # Imported here so that `import feedtint` and `--help` load no numeric runtime.
        from feedtint.encoder.runtime import Encoder

        self._options = options
        self._chooser = Chooser(options)
        self._tact = Tact()
        self._encoder = Encoder(threads=options.threads)

    def __call__(self, text: str) -> Tint:
        return self._tint_batch([_checked(text, "the text")])[0]

    def pipe(self, texts: Iterable[str]) -> Iterator[Tint]:
        """Tint a stream lazily, in batches and in order. Each result is what a call would give."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; call the tinter itself for one")
        return (tint for batch in _batches(texts) for tint in self._tint_batch(batch))

    def _tint_batch(self, texts: Sequence[str]) -> list[Tint]:
        words = {text: self._encoder.tokenizer.separate(split(text)) for text in set(texts)}
        worded = [text for text in words if has_letters(words[text])]
        readings = self._encoder.read([words[text] for text in worded])
        tints = {
            text: self._decide(text, words[text], reading)
            for text, reading in zip(worded, readings, strict=True)
        }
        return [tints.get(text) or self._abstain(text, None) for text in texts]

    def _abstain(self, text: str, language: str | None) -> Tint:
        return Tint(language, text, explanation=() if self._options.explain else None)

    def _decide(self, text: str, words: Sequence[str], reading: Reading) -> Tint:
        language = language_of(words, reading.language)
        if language == "other":
            return self._abstain(text, language)
        verdict = self._tact.judge(words, reading)
        chosen = [] if is_tinted(text) else self._chooser.choose(text, words, reading, verdict)
        emoji = tuple(reason.emoji for reason in chosen if reason.emoji)
        return Tint(
            language,
            place(text, emoji, self._options.position),
            emoji,
            candidates=tuple(Prediction(*one) for one in islice(reading.emoji.items(), CANDIDATES)),
            topic=_best(reading.topic),
            gravity=Prediction(verdict.level, reading.gravity[verdict.level]),
            reader_emotion=_best(reading.reader_emotion),
            explanation=(
                explain(self._encoder.read, words, reading, verdict, chosen)
                if self._options.explain
                else None
            ),
        )


def _best(scores: Mapping[str, float]) -> Prediction:
    return Prediction(*next(iter(scores.items())))


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for index, text in enumerate(texts):
        try:
            batch.append(_checked(text, f"text {index}"))
        except (TypeError, FeedtintError):
            # The texts before a bad one still get their results.
            yield batch
            raise
        size += len(text)
        if len(batch) == BATCH_TEXTS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _checked(text: object, place: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"{place} is {type(text).__name__}, not str")
    if len(text) > LONGEST_TEXT:
        raise FeedtintError(f"{place} has {len(text):,} characters; the limit is {LONGEST_TEXT:,}")
    return text
