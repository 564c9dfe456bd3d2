"""Judges sentiment, writer emotion, brands and targets, reading no more than was asked for."""

from collections.abc import Mapping, Sequence
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

from feedtint.attitudes.feelings import Feeling, Feelings, with_emotion, with_valence
from feedtint.attitudes.stances import Scores, best, by_brand, felt, occurrences, rolled_up
from feedtint.brands.finder import Finder, Found
from feedtint.encoder.marking import Span
from feedtint.encoder.reading import Reading
from feedtint.options import Options
from feedtint.tint import Prediction

if TYPE_CHECKING:
    from feedtint.encoder.attitudes import AttitudeModel, Attitudes

WHOLE_TEXT = ("sentiment", "writer_emotion")
ORDINARY = 0.5
"""From this score, a word that could be a brand is taken as the ordinary word."""
ENGLISH_ODDS = {"negative": 1.9, "neutral": 0.6, "positive": 1.0}
"""These even out the English training tweets, of which few are negative and nearly half neutral."""
# Emoji with no words still have a sentiment.
UNSPOKEN: Reading = {
    "sentiment": {"negative": 0.0, "neutral": 1.0, "positive": 0.0},
    "writer_emotion": dict.fromkeys("anger disgust fear joy sadness surprise".split(), 0.0)
    | {"neutral": 1.0},
}


class Case(NamedTuple):
    text: str
    target: str | None
    language: str | None
    quick: Reading | None
    """The light heads' scores, where those will do for the whole text. Empty with no words."""


class Finding(NamedTuple):
    fields: dict[str, Any]
    """Those of `Tint`."""
    whole: Reading
    """The scores of the whole text, before its emoji are counted."""


class Judge:
    def __init__(self, options: Options, finder: Finder) -> None:
        self._threads, self._gpu = options.threads, options.gpu
        self._finder = finder
        self._feelings = Feelings()
        self._whole = [field for field in WHOLE_TEXT if field in options.fields]
        self._brands = "brands" in options.fields
        self._model: AttitudeModel | None = None
        self._loading = Lock()

    def judge(self, cases: Sequence[Case]) -> list[Finding]:
        wanted = self._whole or self._brands
        feelings = [self._feelings.find(x.text) if wanted or x.target else [] for x in cases]
        # A headline with a face in it is written like a post, which the light heads read less well.
        deep = [
            quick is None or bool(quick and signs and self._whole)
            for (*_, quick), signs in zip(cases, feelings, strict=True)
        ]
        names = [
            self._finder.find(case.text) if self._brands or whole or case.target else []
            for case, whole in zip(cases, deep, strict=True)
        ]
        spans = [[Span(x.start, x.end, x.certain) for x in found] for found in names]
        read: dict[int, Attitudes] = {}
        for whole in (True, False):
            rows = [n for n in range(len(cases)) if deep[n] == whole and (whole or spans[n])]
            read |= self._read({n: (cases[n].text, spans[n]) for n in rows}, whole=whole)
        # A listed brand is found by all its names. Any other target takes a pass of its own.
        listed = [self._named(case, found) for case, found in zip(cases, names, strict=True)]
        others = {
            n: (case.text, found)
            for n, case in enumerate(cases)
            if case.target and not listed[n] and (found := occurrences(case.target, case.text))
        }
        aimed = self._read(others, whole=False)

        results = []
        for n, (text, _, language, quick) in enumerate(cases):
            reading = read[n].text if deep[n] else quick or {}
            if deep[n] and language == "en":
                reading = reading | {"sentiment": _evened(reading["sentiment"])}
            fields = self._of_text(reading, feelings[n])
            if spans[n]:
                scores = _stances(text, spans[n], read[n], feelings[n])
                if self._brands:
                    mentions = zip(names[n], scores, read[n].spans, strict=True)
                    fields["brands"] = by_brand([(x, s) for x, s, r in mentions if _is_name(x, r)])
                if listed[n]:
                    fields["target"] = rolled_up([scores[index] for index in listed[n]])
            if n in aimed:
                fields["target"] = rolled_up(_stances(*others[n], aimed[n], feelings[n]))
            results.append(Finding(fields, reading))
        return results

    def _of_text(self, reading: Reading, feelings: Sequence[Feeling]) -> dict[str, Any]:
        if not reading and not feelings:
            return {}
        reading = reading or UNSPOKEN
        fields: dict[str, Prediction] = {}
        for field in self._whole:
            add = with_valence if field == "sentiment" else with_emotion
            fields[field] = best(add(reading[field], feelings) if feelings else reading[field])
        return fields

    def _named(self, case: Case, found: Sequence[Found]) -> list[int]:
        brand = self._finder.brand_called(case.target) if case.target else None
        return [index for index, one in enumerate(found) if one.brand == brand]

    def _read(
        self, texts: Mapping[int, tuple[str, Sequence[Span]]], *, whole: bool
    ) -> dict[int, "Attitudes"]:
        if not texts:
            return {}
        # Many headlines never need this model, so it is loaded on first use.
        with self._loading:
            if self._model is None:
                from feedtint.encoder.attitudes import AttitudeModel

                self._model = AttitudeModel(threads=self._threads, gpu=self._gpu)
        return dict(zip(texts, self._model.read(list(texts.values()), whole=whole), strict=True))


def _evened(scores: Scores) -> dict[str, float]:
    weighed = {label: score * ENGLISH_ODDS[label] for label, score in scores.items()}
    return {label: score / sum(weighed.values()) for label, score in weighed.items()}


def _stances(
    text: str, spans: Sequence[Span], read: "Attitudes", feelings: Sequence[Feeling]
) -> list[Scores]:
    return list(felt(text, spans, [span["attitude"] for span in read.spans], feelings))


def _is_name(found: Found, reading: Reading) -> bool:
    return found.certain or reading["sense"]["ordinary"] < ORDINARY
