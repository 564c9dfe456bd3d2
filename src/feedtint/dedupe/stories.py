"""Groups differently worded headlines about one event."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from feedtint.dedupe.copies import checked, find_copies
from feedtint.dedupe.events import Event, are_rivals, event_of

SAME_STORY = 1.0
"""The least sum of two likenesses, each up to 1: of the vectors, and of the rare words."""
SAME_ON_AVERAGE = 0.92
FIRST_TEXT_MARGIN = 0.05
HANDICAP = 0.25
"""Taken off outside English, where the vectors of one topic lie closer together."""
SHARED_TERMS = 2
RAREST_TERMS = 8
RECENT = 24
"""How many earlier texts a text meets through each of its rarest terms."""
MOST_CANDIDATES = 12
WITNESSES = 8
"""How many of a story's first texts a newcomer is held against."""
IMAGINED_TEXTS = 300
"""In a small input a word is not common just because two texts have it."""

_BATCH = 4096
_MEAN_POOL = 384


def find_stories(texts: Iterable[str]) -> list[int]:
    """Return, for each text, the index of the first text about its event. Copies share a story."""
    texts = checked(texts)
    copies = find_copies(texts)
    rows = [row for row, first in enumerate(copies) if row == first]
    events = [event_of(texts[row]) for row in rows]
    counts = Counter(term for event in events for term in event.terms)
    weights = {term: math.log((len(events) + IMAGINED_TEXTS) / n) for term, n in counts.items()}
    likeness = _Likeness(events, weights, _vectors(events))
    leaders: list[int] = []
    stories: dict[int, list[int]] = defaultdict(list)
    recent: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=RECENT))
    for number, event in enumerate(events):
        terms = sorted((counts[term], term) for term in event.terms if counts[term] > 1)
        met = Counter(other for _, term in terms[:RAREST_TERMS] for other in recent[term])
        near = [other for other, _ in met.most_common(MOST_CANDIDATES)]
        offered = (leaders[other] for other in near if likeness.links(number, other))
        fits = {leader: likeness.fit(number, stories[leader]) for leader in dict.fromkeys(offered)}
        leader = max(fits, key=fits.__getitem__, default=number)
        leaders.append(leader if fits.get(leader, 0) >= SAME_ON_AVERAGE else number)
        if len(stories[leaders[-1]]) < WITNESSES:
            stories[leaders[-1]].append(number)
        for _, term in terms:
            recent[term].append(number)
    first_rows = {row: rows[leader] for row, leader in zip(rows, leaders, strict=True)}
    return [first_rows[first] for first in copies]


@dataclass(frozen=True)
class _Likeness:
    """The encoder knows topics, so its vectors alone would join different events of one topic."""

    events: Sequence[Event]
    weights: dict[str, float]
    vectors: NDArray[np.float32]

    def links(self, a: int, b: int) -> bool:
        shared = self.events[a].terms & self.events[b].terms
        return len(shared) >= SHARED_TERMS and self._score(a, b) >= SAME_STORY

    def fit(self, number: int, story: Sequence[int]) -> float:
        """The mean over a story, not its nearest text, so that no chain leads to another event."""
        if any(are_rivals(self.events[number], self.events[other]) for other in story):
            return 0
        scores = [self._score(number, other) for other in story]
        # The first text is the one that is kept, so it must speak for this one.
        return min(fmean(scores), scores[0] + FIRST_TEXT_MARGIN)

    def _score(self, a: int, b: int) -> float:
        left, right = self.events[a].terms, self.events[b].terms
        both, one, other = (
            math.fsum(map(self.weights.__getitem__, x)) for x in (left & right, left, right)
        )
        handicap = 0 if self.events[a].english and self.events[b].english else HANDICAP
        return both / math.sqrt(one * other) + float(self.vectors[a] @ self.vectors[b]) - handicap


def _vectors(events: Sequence[Event]) -> NDArray[np.float32]:
    # Finding copies needs no model.
    from feedtint.encoder.runtime import Encoder

    encoder = Encoder()
    vectors = np.empty((len(events), _MEAN_POOL), np.float32)
    for start in range(0, len(events), _BATCH):
        means = encoder.vectors([one.words for one in events[start : start + _BATCH]])[
            :, :_MEAN_POOL
        ]
        vectors[start : start + _BATCH] = means / np.linalg.norm(means, axis=1, keepdims=True)
    return vectors
