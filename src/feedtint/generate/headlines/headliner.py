"""The public object: chooses, for each article, how its headline is made."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import TYPE_CHECKING, Literal

from feedtint.formats.rows import batched
from feedtint.generate.headlines.article import lead_of, opening_of, sentences_of
from feedtint.generate.headlines.extractive import extract
from feedtint.generate.models import ModelUnavailable, Source
from feedtint.options import Options
from feedtint.tinter import Tinter, checked

if TYPE_CHECKING:
    from feedtint.generate.headlines.abstractive import Writer
    from feedtint.generate.translator import Translator

BATCH_TEXTS = 128
TELLS_LANGUAGE = 160
"""Characters."""
FEWEST_WORDS = 15
"""A shorter text is its own headline, and would set the model inventing."""


@dataclass(frozen=True, slots=True)
class Headline:
    text: str | None
    """None where the article has no words of its own, or could not be translated."""
    kind: Literal["abstractive", "extractive"] | None = None
    problem: str | None = None
    """Why the article could not be translated."""

    def to_dict(self) -> dict[str, str] | None:
        return {"text": self.text, "kind": self.kind} if self.text and self.kind else None


class Headliner:
    """Threads can share it. The model is loaded when the first English article needs it."""

    def __init__(
        self,
        *,
        extractive: bool = False,
        model: Source | None = None,
        translator: "Translator | None" = None,
        threads: int | None = None,
    ) -> None:
        """`model` is a T5's hub name or folder. With `translator`, every headline is English.

        Where the default model cannot be had, headlines are extractive. A named one is
        loaded at once, and raises.
        """
        self._languages = Tinter(Options(kind="headline", fields=[], threads=threads))
        self._extractive, self._model, self._threads = extractive, model, threads
        self._translator = translator
        self._writer: Writer | None = None
        self._loading = Lock()
        if model:
            self._loaded()

    def __call__(self, text: str) -> Headline:
        return self._run([checked(text, None, "the text")[0]])[0]

    def pipe(self, texts: Iterable[str]) -> Iterator[Headline]:
        """Headline a stream lazily, in batches and in order."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; call the headliner itself for one")
        valid = (checked(text, None, f"text {at}")[0] for at, text in enumerate(texts))
        return (one for batch in batched(valid, BATCH_TEXTS) for one in self._run(batch))

    def _run(self, texts: Sequence[str]) -> list[Headline]:
        articles = {text: sentences_of(text) for text in texts}
        leads = {text: " ".join(lead_of(one) or one) for text, one in articles.items() if one}
        tints = self._languages.pipe(lead[:TELLS_LANGUAGE] for lead in leads.values())
        languages = {text: tint.language for text, tint in zip(leads, tints, strict=True)}
        done = {text: Headline(None) for text in articles if text not in leads}
        if self._translator:
            foreign = [text for text in leads if languages[text] != "en"]
            translations = self._translator.pipe(leads[text] for text in foreign)
            for text, english in zip(foreign, translations, strict=True):
                articles[text], languages[text] = sentences_of(english.text or ""), "en"
                if not articles[text]:
                    done[text] = Headline(None, problem=english.problem)
        openings = {text: opening_of(articles[text]) for text in leads if languages[text] == "en"}
        openings = {text: one for text, one in openings.items() if one.count(" ") >= FEWEST_WORDS}
        if openings and (writer := self._loaded()):
            written = zip(openings, writer.write(list(openings.values())), strict=True)
            done |= {text: Headline(one, "abstractive") for text, one in written if one}
        for text in articles.keys() - done.keys():
            done[text] = Headline(extract(articles[text], languages[text]), "extractive")
        return [done[text] for text in texts]

    def _loaded(self) -> "Writer | None":
        with self._loading:
            if not self._writer and not self._extractive:
                from feedtint.generate.headlines.abstractive import BASE, Writer

                try:
                    self._writer = Writer(self._model or BASE, self._threads)
                except ModelUnavailable as error:
                    if self._model:
                        raise
                    self._extractive = True
                    print(f"feedtint: headlines are extractive: {error}", file=sys.stderr)
            return self._writer
