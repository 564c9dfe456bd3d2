"""Fills in the tints: copies, the theme, brands and headlines."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from feedtint.cleaning import preset
from feedtint.formats.rows import batched
from feedtint.generate.headlines import Headliner, article_of
from feedtint.generate.translator import CHINESE, HINDI, Translator
from feedtint.monitor.copies import Copies
from feedtint.monitor.gathering import Log, Record
from feedtint.monitor.settings import Settings
from feedtint.monitor.themes import Theme
from feedtint.tinter import Tinter, load

STEP = 128
_FOUND: dict[str, Any] = {
    "kept": False, "dropped": None, "language": None, "topic": None, "mobile_tech": None,
    "prediction": None, "sentiment": None, "brands": [], "headline": None,
}  # fmt: skip
"""What a copy takes from the row that was read."""


class Analyst:
    def __init__(self, settings: Settings, theme: Theme) -> None:
        self._settings, self._theme, self._headliner = settings, theme, _headliner(settings)
        brands, threads = settings.brands, settings.threads
        # The slower model reads only the rows that the theme keeps.
        self._quick = load(fields=["topic", "mobile_tech"], threads=threads)
        self._deep = load(fields=["sentiment", "brands"], brands=brands, threads=threads)
        self._clean = preset("post")

    def run(
        self, records: Sequence[Record], start: int, log: Log, done: Callable[[int], object]
    ) -> None:
        """Complete the tints from `start` on. Earlier rows only give their copies a group."""
        self._theme.check(records[start:])
        copies = Copies([tint["text"] for _, tint in records], self._settings.brands)
        groups: dict[tuple[int, str], list[Record]] = {}
        for record, group in zip(records[start:], copies.groups(start), strict=True):
            tint = record.tint
            clean = self._clean(tint["text"]) if tint["kind"] == "post" else None
            tint.update(_FOUND, group=group, clean=clean)
            groups.setdefault((group, tint["kind"]), []).append(record)
        faults: dict[str, int] = {}
        for some in batched(groups.values(), STEP):
            for fault in self._analyse([group[0] for group in some]):
                faults[fault] = faults.get(fault, 0) + 1
            for (_, first), *others in some:
                for _, tint in others:
                    brands = copies.moved(first["brands"], first["text"], tint["text"])
                    tint.update({key: first[key] for key in _FOUND}, brands=brands)
            done(sum(map(len, some)))
        for fault, count in faults.items():
            log.problem(f"{count:,} of the articles got no English headline: {fault}")

    def _analyse(self, records: Sequence[Record]) -> Iterator[str]:
        """Give the reason for each headline that is missing."""
        _fill(self._quick, records, "language", "topic", "mobile_tech")
        for record, prediction in zip(records, self._theme.predict(records), strict=True):
            record.tint["prediction"] = prediction and prediction.to_dict()
            reason = self._theme.reason_to_drop(record)
            record.tint.update(kept=not reason, dropped=reason)
        kept = [record for record in records if record.tint["kept"]]
        _fill(self._deep, kept, "sentiment", "brands")
        articles = [record for record in kept if record.tint["kind"] == "article"]
        texts = (article_of(row) if self._settings.whole_rows else row.text for row, _ in articles)
        headlines = self._headliner.pipe(texts)
        for (_, tint), headline in zip(articles, headlines, strict=True):
            tint["headline"] = headline.to_dict()
            if headline.problem:
                yield headline.problem


def _fill(tinter: Tinter, records: Sequence[Record], *fields: str) -> None:
    for kind in ("post", "article"):
        alike = [tint for _, tint in records if tint["kind"] == kind]
        found = (one.to_dict() for one in tinter.pipe([x["text"] for x in alike], kind=kind))
        for tint, whole in zip(alike, found, strict=True):
            tint.update({field: whole[field] for field in fields})


def _headliner(settings: Settings) -> Headliner:
    translator = None
    if settings.in_english:
        translator = Translator(
            hindi=settings.hindi_model or HINDI,
            chinese=settings.chinese_model or CHINESE,
            brands=settings.brands,
            threads=settings.threads,
            partial=True,
        )
    return Headliner(
        extractive=settings.extractive,
        model=settings.headline_model,
        translator=translator,
        threads=settings.threads,
    )
