"""Starts downloads ahead of their turn."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

AT_ONCE = 16
Item = TypeVar("Item")
Result = TypeVar("Result")


def ahead(
    work: Callable[[Item], Result], items: Iterable[Item], is_slow: Callable[[Item], bool]
) -> Iterator[tuple[Item, Callable[[], Result]]]:
    """Yield each item in order, with a call that returns its result or raises its error.

    Slow items start early, a few at a time; the others are left until the call.
    """
    waiting: deque[tuple[Item, Callable[[], Result]]] = deque()
    for item in items:
        job = partial(work, item)
        waiting.append((item, _started(job) if is_slow(item) else job))
        if len(waiting) >= AT_ONCE:
            yield waiting.popleft()
    while waiting:
        yield waiting.popleft()


def _started(job: Callable[[], Result]) -> Callable[[], Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    # An executor's threads would keep an interrupted program waiting for every stalled server.
    threading.Thread(target=run, daemon=True).start()
    return future.result
