"""Gives each request a lane by its size, so that a small one never queues behind a large one.

Work is measured in characters of headlines.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from feedtint.serve.lane import Item, Lane, Result
from feedtint.serve.metrics import Metrics

PER_TEXT = 30
"""What a text costs besides its characters."""
SMALL = 8000
TURN = 40_000
BACKLOG = 4_000_000


class Batcher:
    def __init__(self, metrics: Metrics) -> None:
        self._texts = metrics.texts
        self._small = Lane("small", metrics, threads=1, turn=2 * SMALL, limit=20 * SMALL)
        # With two threads, one batch's Python runs beside the other's model.
        self._large = Lane("large", metrics, threads=2, turn=TURN, limit=BACKLOG)
        # A step that is longer than a turn holds up only its like.
        self._slow = Lane("slow", metrics, threads=1, turn=TURN, limit=BACKLOG)

    async def map(
        self,
        work: Callable[[list[Item]], Iterable[Result]],
        items: Sequence[Item],
        size: Callable[[Any], int] = len,
        *,
        weight: int = 1,
        background: bool = False,
    ) -> list[Result]:
        """Give a result for each item. Requests whose `work` is equal may share a batch.

        `weight` is a character's cost. Work in the `background` is never refused.
        """
        costs = [(size(item) + PER_TEXT) * weight for item in items]
        lane = self._large if background else self._lane(costs)
        results = await lane.map(work, items, costs, patient=background)
        self._texts.inc(len(items))
        return results

    async def whole(
        self, work: Callable[[list[str]], Result], texts: list[str], *, setup: int = 0
    ) -> Result:
        """For work on all the texts together, which cannot be cut into turns."""
        costs = [setup + sum(map(len, texts)) + PER_TEXT * len(texts)]
        (result,) = await self._lane(costs).map(lambda lists: map(work, lists), [texts], costs)
        self._texts.inc(len(texts))
        return result

    def _lane(self, costs: Sequence[int]) -> Lane:
        if sum(costs) <= SMALL:
            return self._small
        return self._large if max(costs) <= TURN else self._slow
