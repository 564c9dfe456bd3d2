"""Counts the emoji in texts, and finds those that go together."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import combinations, islice
from typing import Any

from emoji import EMOJI_DATA

from feedtint.errors import FeedtintError
from feedtint.learn.emoji_labels import emoji_in
from feedtint.learn.evaluation.pages import stats_page
from feedtint.learn.evaluation.tables import Table
from feedtint.text.emoji import bare

TOP = 20
MOST_PAIRED = 30
"""Of a text's different emoji, only so many make pairs, which keeps the time linear."""
_BAR = 20


@dataclass(frozen=True)
class Count:
    emoji: str
    name: str
    rows: int
    uses: int


@dataclass(frozen=True)
class Pair:
    emoji: tuple[str, str]
    rows: int
    lift: float
    """How many times more often they meet than chance would have it, among rows with emoji."""


@dataclass(frozen=True)
class EmojiStats:
    rows: int
    rows_with_emoji: int
    uses: int
    counts: list[Count]
    """The emoji in most rows first."""
    pairs: list[Pair]
    rows_by_emoji_count: dict[int, int]
    """How many rows have no emoji, one kind, two kinds and so on."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_html(self, top: int = TOP) -> str:
        return stats_page(self, top)

    def to_text(self, top: int = TOP) -> str:
        lines = [
            f"{self.rows_with_emoji:,} of {self.rows:,} rows have emoji: "
            f"{self.uses:,} in all, {len(self.counts):,} different"
        ]
        counts = [
            [f"{x.emoji} {x.name}", f"{x.uses:,}", f"{x.rows:,}", _bar(x.rows, self.counts[0].rows)]
            for x in self.counts[:top]
        ]
        pairs = [
            [" ".join(x.emoji), f"{x.lift:,.1f}", f"{x.rows:,}", _bar(x.rows, self.pairs[0].rows)]
            for x in self.pairs[:top]
        ]
        for header, rows in ((["emoji", "uses"], counts), (["together", "lift"], pairs)):
            if rows:
                lines += ["", *Table([*header, "rows", ""], rows, words=(0, 3)).lines()]
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.to_text()


def emoji_stats(texts: Iterable[str], clusters: Mapping[str, str] | None = None) -> EmojiStats:
    """Skin tones count as the plain emoji, and with `clusters` like emoji count as one."""
    if isinstance(texts, str):
        raise FeedtintError("give a list of texts, not one string")
    uses, rows, sizes = Counter[str](), Counter[str](), Counter[int]()
    pairs = Counter[tuple[str, str]]()
    for text in texts:
        found = emoji_in(text)
        if clusters:
            found = [clusters.get(bare(one), one) for one in found]
        kinds = dict.fromkeys(found).keys()
        sizes[len(kinds)] += 1
        if found:
            uses.update(found)
            rows.update(kinds)
            pairs.update(combinations(sorted(islice(kinds, MOST_PAIRED)), 2))
    with_emoji = sizes.total() - sizes[0]
    counts = [Count(one, _name(one), rows[one], uses[one]) for one in rows]
    together = [
        Pair((a, b), count, round(count * with_emoji / (rows[a] * rows[b]), 3))
        for (a, b), count in pairs.items()
    ]
    return EmojiStats(
        sizes.total(),
        with_emoji,
        uses.total(),
        sorted(counts, key=lambda one: (-one.rows, -one.uses, one.emoji)),
        sorted(together, key=lambda one: (-one.rows, -one.lift, one.emoji)),
        dict(sorted(sizes.items())),
    )


def _name(emoji: str) -> str:
    return str(EMOJI_DATA.get(emoji, {}).get("en", "")).strip(":").replace("_", " ")


def _bar(value: int, most: int) -> str:
    return "█" * max(1, round(_BAR * value / most))
