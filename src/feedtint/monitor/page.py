"""The report."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from feedtint.formats.item import Item
from feedtint.monitor.gathering import Record
from feedtint.monitor.quotes import Quote, quote, strongest
from feedtint.monitor.summary import Summary
from feedtint.monitor.timeline import Timeline, timeline
from feedtint.report import bars, lines, render, stacked_bars

CHARTED, TRACED, QUOTES, ARTICLES = 10, 5, 3, 100
LANGUAGES = {"en": "English", "hi": "Hindi", "hi-Latn": "Hinglish", "zh": "Chinese"}


def report(
    records: Sequence[Record], summary: Summary, title: str, theme: str, english: bool
) -> str:
    kept = [record for record in records if record.tint["kept"]]
    sizes = Counter(tint["group"] for _, tint in kept)
    totals = {name: sum(tones.values()) for name, tones in summary.brands.items()}
    total, top = sum(totals.values()), list(totals)[:CHARTED]
    times = timeline(tint["date"] for _, tint in kept if tint["date"])
    # The first row of each group, the newest first.
    firsts = list({record.tint["group"]: record for record in reversed(kept)}.values())[::-1]
    firsts.sort(key=lambda record: record.tint["date"] or "", reverse=True)
    articles = [record for record in firsts if record.tint["headline"]]
    articles.sort(key=lambda record: not record.tint["brands"])
    languages = Counter(LANGUAGES.get(tint["language"], "other") for _, tint in kept)
    return render(
        __package__,
        "monitor.html",
        title=title,
        theme=theme,
        english=english,
        summary=summary,
        period=times and times.period,
        kinds=Counter(tint["kind"] for _, tint in kept),
        languages=languages.most_common(),
        totals=totals,
        total=total,
        charted=len(top),
        voice=bars(
            "Share of voice",
            {name: totals[name] / total for name in top},
            shown="{:.0%}",
            notes={name: f"{totals[name]:,}" for name in top},
        ),
        sentiment=stacked_bars(
            "Sentiment by brand",
            {name: summary.brands[name] for name in top},
            notes={name: f"net {_net(summary.brands[name]):+d}".replace("+0", "0") for name in top},
        ),
        changes=_changes(kept, times, top[:TRACED]) if times and times.labels[1:] and top else [],
        undated=sum(not times or x["date"] not in times.places for _, x in kept if x["brands"]),
        quotes=_quotes(firsts, sizes),
        articles=[(tint, Item(row), sizes[tint["group"]]) for row, tint in articles[:ARTICLES]],
        article_count=len(articles),
    )


def _net(tones: dict[str, int]) -> int:
    return round(100 * (tones["positive"] - tones["negative"]) / sum(tones.values()))


def _changes(kept: Sequence[Record], times: Timeline, names: Sequence[str]) -> list[Markup]:
    counts: dict[str, list[Counter[str]]] = defaultdict(lambda: [Counter() for _ in times.labels])
    for _, tint in kept:
        if (place := times.places.get(tint["date"])) is not None:
            for brand in tint["brands"]:
                counts[brand["name"]][place][brand["sentiment"]["label"]] += 1
    if not counts:
        return []
    nets = {name: [_net(one) if one else None for one in counts[name]] for name in names}
    volumes = {name: [one.total() for one in counts[name]] for name in names}
    return [
        lines(f"Mentions by {times.unit}", times.labels, volumes, shown="{:,}"),
        lines(f"Net sentiment by {times.unit}", times.labels, nets, span=(-100, 100)),
    ]


def _quotes(firsts: Sequence[Record], sizes: Counter[int]) -> dict[tuple[str, str], list[Quote]]:
    """The surest few for each brand and side, each in other words."""
    found: dict[tuple[str, str], list[tuple[Record, dict[str, Any]]]] = defaultdict(list)
    for record in firsts:
        for brand in record.tint["brands"]:
            if (tone := brand["sentiment"]["label"]) != "neutral":
                found[brand["name"], tone].append((record, strongest(brand)))
    quotes = {}
    for key, mentions in found.items():
        chosen: dict[str, Quote] = {}
        for record, mention in sorted(mentions, key=lambda pair: -pair[1]["sentiment"]["score"]):
            one = quote(record, mention, sizes[record.tint["group"]])
            chosen.setdefault(f"{one.before[-30:]}{one.after[:30]}".casefold(), one)
            if len(chosen) == QUOTES:
                break
        quotes[key] = list(chosen.values())
    return quotes
