"""A queue that joins small jobs into batches, cuts large ones into turns, and has a limit."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from fastapi import HTTPException

from feedtint.serve.metrics import Metrics
from feedtint.serve.problems import RETRY

Item = TypeVar("Item")
Result = TypeVar("Result")
Work = Callable[[list[Any]], Iterable[Any]]


@dataclass(eq=False)
class _Job:
    work: Work
    waiting: deque[tuple[int, int, Any]]
    """The cost, place and value of each item that is not yet taken."""
    results: list[Any]
    missing: int
    done: asyncio.Future[list[Any]]


Part = tuple[_Job, list[tuple[int, int, Any]]]


class Lane:
    def __init__(self, name: str, metrics: Metrics, *, threads: int, turn: int, limit: int) -> None:
        """A batch costs about `turn`. While more than `limit` waits, new requests get 429."""
        self._threads, self._turn, self._limit = threads, turn, limit
        self._pool = ThreadPoolExecutor(threads, f"feedtint-{name}")
        self._jobs: deque[_Job] = deque()
        self._runners: set[asyncio.Task[Any]] = set()
        self._backlog = 0
        self._batches = metrics.batches.labels(name)
        metrics.backlog.labels(name).set_function(lambda: self._backlog / limit)

    async def map(
        self,
        work: Callable[[list[Item]], Iterable[Result]],
        items: Sequence[Item],
        costs: Sequence[int],
        *,
        patient: bool = False,
    ) -> list[Result]:
        """Requests whose `work` is equal may share a batch. A `patient` one is never refused."""
        if not items:
            return []
        if self._backlog and self._backlog + sum(costs) > self._limit and not patient:
            raise HTTPException(429, "the server has all the work it can hold", RETRY)
        # The model batches only texts of one length, so a turn takes those that are alike.
        waiting = deque(sorted(zip(costs, range(len(items)), items, strict=True)))
        done = asyncio.get_running_loop().create_future()
        self._jobs.append(_Job(work, waiting, [None] * len(items), len(items), done))
        self._backlog += sum(costs)
        for _ in range(min(self._threads - len(self._runners), len(items))):
            self._runners.add(asyncio.create_task(self._run()))
        results: list[Result] = await done
        return results

    async def _run(self) -> None:
        try:
            while self._jobs:
                parts, cost = self._take()
                if live := [part for part in parts if not part[0].done.done()]:
                    self._batches.observe(len(live))
                    await self._work(live)
                self._backlog -= cost
        finally:
            self._runners -= {asyncio.current_task()}

    def _take(self) -> tuple[list[Part], int]:
        """Fill a batch from the first job and its like. One that is not used up goes last."""
        work, parts, cost = self._jobs[0].work, [], 0
        for job in [one for one in self._jobs if one.work == work]:
            taken = []
            while job.waiting and cost < self._turn:
                taken.append(job.waiting.popleft())
                cost += taken[-1][0]
            parts.append((job, taken))
            self._jobs.remove(job)
            if job.waiting:
                self._jobs.append(job)
            if cost >= self._turn:
                break
        return parts, cost

    async def _work(self, parts: list[Part]) -> None:
        places = [(job, place) for job, taken in parts for _, place, _ in taken]
        items = [item for _, taken in parts for _, _, item in taken]
        try:
            found = await asyncio.get_running_loop().run_in_executor(
                self._pool, lambda: list(zip(places, parts[0][0].work(items), strict=True))
            )
        except Exception as error:
            if len(parts) > 1:
                # One request's fault must not fail the others.
                for part in parts:
                    await self._work([part])
            elif not parts[0][0].done.done():
                parts[0][0].done.set_exception(error)
            return
        for (job, place), result in found:
            job.results[place] = result
            job.missing -= 1
            if not job.missing and not job.done.done():
                job.done.set_result(job.results)
