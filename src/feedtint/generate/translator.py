"""Turns Hindi, Hinglish and Chinese into English."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from threading import Lock

from feedtint.generate import routing
from feedtint.generate.carrying import carry, verbatim
from feedtint.generate.keeping import NATIVE, Masked, mask_brands, mask_signs
from feedtint.generate.marian import Marian
from feedtint.generate.models import ModelUnavailable, Source
from feedtint.generate.sentences import joined, sentences
from feedtint.options import Brands, Options
from feedtint.tint import Tint
from feedtint.tinter import Tinter

HINDI = "Helsinki-NLP/opus-mt-hi-en"
CHINESE = "Helsinki-NLP/opus-mt-zh-en"
BATCH_TEXTS = 128
OTHER_LANGUAGE = "it has text in a language other than English, Hindi, Hinglish and Chinese"
_NAMES = {"hi": "Hindi", "zh": "Chinese"}

Part = tuple[routing.Route, Masked]


@dataclass(frozen=True, slots=True)
class Translation:
    text: str | None
    """The whole text in English, or None where any part of it could not be translated."""
    problem: str | None = None
    """Why there is no text."""


class Translator:
    """Threads can share it. Each model is loaded when the first text needs it."""

    def __init__(
        self,
        *,
        hindi: Source = HINDI,
        chinese: Source = CHINESE,
        brands: Brands | None = None,
        threads: int | None = None,
        partial: bool = False,
    ) -> None:
        """`hindi` and `chinese` are Marian models: hub names or folders.

        One that cannot be had raises `ModelUnavailable`. With `partial`, it is instead the
        problem of each text that needs it.
        """
        self._languages = Tinter(Options(kind="post", fields=[], threads=threads))
        self._brands = Tinter(
            Options(kind="post", fields=["brands"], brands=brands, threads=threads)
        )
        self._sources = {"hi": hindi, "zh": chinese}
        self._threads, self._partial = threads, partial
        self._models: dict[Source, Marian] = {}
        self._loading = Lock()
        self.unavailable: dict[str, str] = {}
        """With `partial`, why each language's model could not be had. It is not tried again."""

    def __call__(self, text: str) -> Translation:
        return self._run([self._languages(text)])[0]

    def pipe(self, texts: Iterable[str]) -> Iterator[Translation]:
        """Translate a stream lazily, in batches and in order."""
        tints = self._languages.pipe(texts)
        batches = iter(lambda: list(islice(tints, BATCH_TEXTS)), [])
        return (one for batch in batches for one in self._run(batch))

    def _run(self, tints: Sequence[Tint]) -> list[Translation]:
        plans = self._plans(tints)
        outputs = {}
        for language in _NAMES:
            parts = [part for plan in plans for route, part in plan or () if route == language]
            model = self._model(language) if parts else None
            outputs[language] = iter(carry(parts, model.translate) if model else ())
        results = []
        for tint, plan in zip(tints, plans, strict=True):
            if plan is None:
                results.append(Translation(None, OTHER_LANGUAGE))
            elif all(to == "en" for to, _ in plan) and tint.language not in _NAMES:
                results.append(Translation(tint.text))
            else:
                english = [verbatim(x) if to == "en" else next(outputs[to], None) for to, x in plan]
                results.append(self._assembled(plan, english))
        return results

    def _plans(self, tints: Sequence[Tint]) -> list[list[Part] | None]:
        """Each text's parts with their routes, or None for a text in another language."""
        texts = [list(sentences(mask_signs(tint.text))) for tint in tints]
        plain = dict.fromkeys(x.plain() for text in texts if len(text) > 1 for x in text)
        guesses: dict[str, str | None] = {x: "en" for x in plain if routing.is_plain_english(x)}
        unknown = [x for x in plain if x not in guesses]
        guesses |= {tint.text: tint.language for tint in self._languages.pipe(unknown)}
        routed = [_routed(text, x.language, guesses) for x, text in zip(tints, texts, strict=True)]
        named = self._brands.pipe(x[1].plain() for one in routed for x in one or () if _foreign(x))
        return [one and [part for x in one for part in _parts(x, named)] for one in routed]

    def _assembled(self, plan: Sequence[Part], english: Sequence[str | None]) -> Translation:
        for (route, part), text in zip(plan, english, strict=True):
            if text is None:
                failure = f"{self._sources[route]} gave no English for {part.filled()[:60]!r}"
                return Translation(None, self.unavailable.get(route, failure))
        return Translation(joined(text or "" for text in english))

    def _model(self, language: str) -> Marian | None:
        source, name = self._sources[language], _NAMES[language]
        with self._loading:
            if source not in self._models and language not in self.unavailable:
                try:
                    self._models[source] = Marian(source, self._threads)
                except ModelUnavailable as error:
                    message = (
                        f"{name} cannot be translated: {error}; a Marian folder can be given "
                        f"with --{name.lower()}-model FOLDER ({name.lower()}= in Python)"
                    )
                    if not self._partial:
                        raise ModelUnavailable(message) from error
                    self.unavailable[language] = message
            return self._models.get(source)


def _routed(
    text: Sequence[Masked], whole: str | None, guesses: Mapping[str, str | None]
) -> list[Part] | None:
    routed = []
    for sentence in text:
        own = guesses[sentence.plain()] if len(text) > 1 else whole
        if not (route := routing.language_of(sentence.plain(), own, whole)):
            return None
        routed.append((route, sentence))
    return routed


def _foreign(sentence: Part) -> bool:
    return sentence[0] != "en" or bool(NATIVE.search(sentence[1].text))


def _parts(sentence: Part, named: Iterator[Tint]) -> Iterable[Part]:
    if not _foreign(sentence):
        return [sentence]
    return routing.parts(mask_brands(sentence[1], next(named).brands), sentence[0])
