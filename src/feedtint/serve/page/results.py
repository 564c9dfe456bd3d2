"""A dropped file's results: a preview, charts, and the files that `enrich` would write."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.output import Output
from feedtint.formats.rows import Row
from feedtint.formats.writer import Style
from feedtint.report import bars, stacked_bars
from feedtint.report.charts import TONES
from feedtint.serve.page.names import name_of
from feedtint.serve.page.upload import Upload
from feedtint.tint import Tint

PREVIEWED, LONGEST_PREVIEW, NAMED_PROBLEMS, CHARTED = 500, 500, 20, 8
DOWNLOADS = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines", "html": "HTML digest"}
_CHARTS = {"topic": "Topics", "reader_emotion": "Moods", "prediction": "Predictions"}


@dataclass(frozen=True)
class Results:
    upload: Upload
    tints: Sequence[Tint]

    @property
    def downloads(self) -> dict[str, str]:
        """Each ending on offer, and what to call it."""
        feed = self.upload.feed
        return DOWNLOADS | ({feed.suffixes[0].lstrip("."): "Tinted feed"} if feed else {})

    def summary(self) -> dict[str, Any]:
        tints, problems = self.tints, self.upload.problems
        return {
            "rows": len(tints),
            "tinted": sum(bool(one.emoji) for one in tints),
            "grave": sum(bool(one.gravity and one.gravity.label == "grave") for one in tints),
            "branded": sum(bool(one.brands) for one in tints),
            "problems": problems[:NAMED_PROBLEMS],
            "more_problems": len(problems[NAMED_PROBLEMS:]),
            "downloads": self.downloads,
            "preview": list(map(_previewed, self.upload.rows[:PREVIEWED], tints)),
        }

    def charts(self) -> str:
        """They hold the models' labels and the operator's brands, and no text from the file."""
        emoji = _commonest(emoji for one in self.tints for emoji in one.emoji)
        counts = {"Emoji": {f"{one} {name_of(one)}": count for one, count in emoji.items()}}
        for name, title in _CHARTS.items():
            found = filter(None, (getattr(one, name) for one in self.tints))
            counts[title] = _commonest(one.label for one in found)
        charts = [bars(title, values) for title, values in counts.items() if values]
        if felt := Counter(one.sentiment.label for one in self.tints if one.sentiment):
            charts.append(stacked_bars("Sentiment", {"All rows": {x: felt[x] for x in TONES}}))
        tones: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(TONES, 0))
        brands = [brand for one in self.tints for brand in one.brands]
        for brand in brands:
            tones[brand.name][brand.sentiment.label] += 1
        if top := _commonest(brand.name for brand in brands):
            charts.append(stacked_bars("Sentiment by brand", {name: tones[name] for name in top}))
        return "".join(charts)

    def written(self, ending: str) -> bytes:
        if ending not in self.downloads:
            raise FeedtintError(f"the endings on offer are {', '.join(self.downloads)}")
        rows, feed = self.upload.rows, self.upload.feed
        tinted = [(row, tint.to_dict()) for row, tint in zip(rows, self.tints, strict=True)]
        with TemporaryDirectory() as folder:
            path = Path(folder, f"tinted.{ending}")
            output = Output(str(path))
            output.write([tinted], Style(), (feed, rows) if feed and output.keeps(feed) else None)
            return path.read_bytes()


def _previewed(row: Row, tint: Tint) -> dict[str, Any]:
    text, cut = row.text[:LONGEST_PREVIEW], len(row.text) > LONGEST_PREVIEW
    fields = {key: value for key, value in tint.to_dict().items() if key != "text"}
    for brand in fields["brands"]:
        brand["mentions"] = [one for one in brand["mentions"] if one["end"] <= len(text)]
    return {"text": text, "cut": cut, "tint": fields}


def _commonest(labels: Iterable[str]) -> dict[str, int]:
    return dict(Counter(labels).most_common(CHARTED))
