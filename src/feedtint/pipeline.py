"""The pipeline: split each text, encode it once, and decide."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import or_
from typing import Any, Protocol

from feedtint.attitudes.judge import WHOLE_TEXT, Case, Judge
from feedtint.brands import catalogue
from feedtint.brands.finder import Finder
from feedtint.emojis.decoration import Decorator
from feedtint.emojis.tact import Tact, blended
from feedtint.encoder.reading import Reading
from feedtint.encoder.runtime import Encoder
from feedtint.encoder.tokenizer import BREAK
from feedtint.options import KINDS, Kind, Options
from feedtint.text.articles import opening, title_end
from feedtint.text.language import has_letters, language_of
from feedtint.text.posts import split_post
from feedtint.text.words import split
from feedtint.tint import Prediction, Tint

AS_RANKED = ("topic", "reader_emotion", "mobile_tech")
"""Fields that are their head's first label."""
POST_HEADS = {"emoji": "post_emoji", "gravity": "post_gravity", "language": "post_language"}


class House(Protocol):
    """A model of the user's own: a style where its labels are emoji, or else a classifier."""

    is_style: bool

    def read(
        self, texts: Sequence[str], subjects: Sequence[Mapping[str, float]]
    ) -> list[Reading]: ...

    def predict(self, texts: Sequence[str]) -> list[Prediction | None]: ...


class Pipeline:
    def __init__(self, options: Options, house: House | None = None) -> None:
        self._options = options
        self._style = house if house and house.is_style and "emoji" in options.fields else None
        self._classifier = house if house and not house.is_style else None
        self._decorator = Decorator(options)
        self._tact = Tact()
        self._encoder = Encoder(threads=options.threads, gpu=options.gpu)
        aliases = catalogue.load(options.brands, self._encoder.tokenizer.knows)
        self._judge = Judge(options, Finder(aliases))
        self._heads = {kind: _heads(options.fields, kind) for kind in KINDS}
        if self._style:
            # A style knows a text's subject by the headlines' head, even in a post.
            self._heads["post"]["subject"] = "emoji"

    def run(self, items: Sequence[tuple[str, str | None]], kind: Kind) -> list[Tint]:
        """Each item is a text and its target. Repeats are worked out once."""
        words = {text: self._words(text, kind) for text in dict.fromkeys(x for x, _ in items)}
        worded = [text for text in words if has_letters(words[text])]
        found = self._encoder.read([words[text] for text in worded], self._heads[kind])
        titles = (x[: title_end(x)] for x in worded) if kind == "article" else worded
        readings = dict(zip(worded, self._styled(found, titles), strict=True))
        languages = {text: language_of(words[text], readings[text]["language"]) for text in worded}

        quick = dict.fromkeys(readings) if self._is_deep(kind) else readings
        cases = {
            (text, target): Case(text, target, languages.get(text), quick.get(text, {}))
            for text, target in items
            if languages.get(text) != "other"
        }
        findings = dict(zip(cases, self._judge.judge(list(cases.values())), strict=True))
        predictions = {}
        if self._classifier:
            predictions = dict(zip(words, self._classifier.predict(list(words)), strict=True))
        tints = {}
        for item in dict.fromkeys(items):
            text, finding = item[0], findings.get(item)
            fields: dict[str, Any] = {"text": text} | (finding.fields if finding else {})
            if predictions:
                fields |= {"prediction": predictions[text], "predicted": True}
            if self._options.explain:
                fields["explanation"] = ()
            if finding and (reading := readings.get(text)):
                if kind == "post" and "gravity" in reading:
                    reading = reading | finding.whole | {"gravity": blended(reading, finding.whole)}
                fields |= self._decide(text, words[text], reading, kind)
            tints[item] = Tint(languages.get(text), **fields)
        return [tints[item] for item in items]

    def _is_deep(self, kind: Kind) -> bool:
        """Whether the attitude model must read the whole text. For headlines, light heads do."""
        needs = {"headline": (), "article": WHOLE_TEXT, "post": (*WHOLE_TEXT, "emoji", "gravity")}
        return any(field in self._options.fields for field in needs[kind])

    def _words(self, text: str, kind: Kind) -> list[str]:
        separate = self._encoder.tokenizer.separate
        if kind != "article":
            return separate(split_post(text) if kind == "post" else split(text))
        edge = title_end(text)
        title, rest = separate(split(text[:edge])), separate(split(opening(text[edge:])))
        return [*title, BREAK, *rest] if has_letters(title) and has_letters(rest) else title + rest

    def _decide(
        self, text: str, words: Sequence[str], reading: Reading, kind: Kind
    ) -> dict[str, Any]:
        wanted = self._options.fields
        fields: dict[str, Any] = {x: _first(reading[x]) for x in AS_RANKED if x in wanted}
        if "gravity" in reading:
            verdict = self._tact.judge(words, reading)
            if "gravity" in wanted:
                fields["gravity"] = Prediction(verdict.level, reading["gravity"][verdict.level])
            if "emoji" in wanted:
                read = partial(self._reread, kind=kind)
                fields |= self._decorator.fields(text, words, reading, verdict, kind, read)
        return fields

    def _reread(self, texts: Sequence[Sequence[str]], kind: Kind) -> list[Reading]:
        """For explanations, which leave words out."""
        found = self._encoder.read(texts, self._heads[kind])
        return self._styled(found, map(" ".join, texts))

    def _styled(self, found: list[Reading], texts: Iterable[str]) -> list[Reading]:
        if not self._style:
            return found
        subjects = [one.get("subject", one["emoji"]) for one in found]
        return list(map(or_, found, self._style.read(list(texts), subjects)))


def _heads(fields: Sequence[str], kind: Kind) -> dict[str, str]:
    """The encoder's heads that these fields need, by their keys in a reading."""
    keys = {"language", *fields} - {"brands"}
    if kind != "headline":
        keys -= set(WHOLE_TEXT)
    if "emoji" in keys and kind != "post":
        keys |= {"topic", "reader_emotion"}
    if keys & {"emoji", "gravity"}:
        keys |= {"emoji", "gravity"}
    return {key: POST_HEADS.get(key, key) if kind == "post" else key for key in sorted(keys)}


def _first(scores: Mapping[str, float]) -> Prediction:
    return Prediction(*next(iter(scores.items())))
