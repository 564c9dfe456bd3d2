"""Selects rows by date, novelty, topic, gravity and number."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

from feedtint.errors import FeedtintError
from feedtint.formats.dates import moments
from feedtint.formats.item import Item
from feedtint.formats.rows import Row
from feedtint.selection.identity import Identity, identities
from feedtint.selection.seen import Seen
from feedtint.tint import Tint

STEP = 16
"""With a small limit, or links to fetch, this many rows are taken at a time: few are in vain."""


@dataclass(kw_only=True)
class Selection:
    since: datetime | None = None
    topics: Collection[str] = ()
    skip_grave: bool = False
    limit: int | None = None
    problem: Callable[[str], None] = lambda _: None
    """Told of each date that cannot be read."""
    doubts: Counter[str] = field(default_factory=Counter, init=False)
    """How many rows were given only because they could not be judged, by the reason."""

    def __post_init__(self) -> None:
        from feedtint.emojis.catalogue import TOPICS

        for topic in self.topics:
            if topic not in TOPICS:
                raise FeedtintError(f"there is no topic {topic!r}; there are {', '.join(TOPICS)}")
        if self.limit is not None and self.limit < 1:
            raise FeedtintError(f"limit is {self.limit}; it must be 1 or more")

    def apply(
        self,
        batches: Iterable[list[Row]],
        tint: Callable[[list[Row]], Iterable[Tint]],
        seen: Seen | None = None,
        fetch: Callable[[list[Row]], list[Row]] | None = None,
    ) -> Iterator[list[tuple[Row, Tint]]]:
        """Give the chosen rows in order. Old and seen rows are never fetched or tinted."""
        room, now = self.limit, datetime.now(UTC)
        for rows in batches:
            known: Iterable[Identity | None] = identities(rows) if seen else [None] * len(rows)
            fresh = [
                (row, identity)
                for row, identity in zip(rows, known, strict=True)
                if not (identity and seen and identity.among(seen)) and self._is_recent(row, now)
            ]
            step = STEP if fetch else max(STEP, room or len(rows))
            for start in range(0, len(fresh), step):
                some = fresh[start : start + step]
                if fetch:
                    pairs = zip(fetch([row for row, _ in some]), some, strict=True)
                    # What could not be fetched comes whole another time.
                    some = [(row, identity) for row, (_, identity) in pairs if row.text or not seen]
                chosen: list[tuple[Row, Tint]] = []
                tints = tint([row for row, _ in some])
                for (row, identity), found in zip(some, tints, strict=True):
                    wanted = len(chosen) != room and self._wants(found)
                    if wanted and (not (identity and seen) or seen.claim(identity)):
                        chosen.append((row, found))
                        self._doubt(row, found)
                yield chosen
                if room is not None and not (room := room - len(chosen)):
                    return

    def _doubt(self, row: Row, tint: Tint) -> None:
        if self.since and not Item(row)["published"]:
            self.doubts["have no date, so they may be old"] += 1
        if self.skip_grave and tint.language == "other":
            self.doubts["are in another language, so they may be grave"] += 1

    def _wants(self, tint: Tint) -> bool:
        if self.topics and not (tint.topic and tint.topic.label in self.topics):
            return False
        return not (self.skip_grave and tint.gravity and tint.gravity.label == "grave")

    def _is_recent(self, row: Row, now: datetime) -> bool:
        """A row that may be recent is kept, since a bot must not skip one."""
        if self.since is None or not (date := Item(row)["published"]):
            return True
        found = moments(date, now, day_end=True)
        recent = [one >= self.since for one in found]
        if not found:
            self.problem(f"{row.place}: {date[:80]!r} is not a date; the row is kept")
        elif len(set(recent)) > 1:
            either = " or ".join(f"{one:%Y-%m-%d}" for one in found)
            self.problem(f"{row.place}: {date!r} may be {either}; the row is kept")
        return not found or any(recent)
