"""Maps work over Ray's workers, with Ray Data."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from feedtint.errors import FeedtintError

TRIES = 5


def mapped(work: Callable[[Any], Any], items: Sequence[Any], workers: int) -> Iterator[Any]:
    """Yield each item's result, in order; both are JSON values. Each worker has one copy of `work`.

    An item whose worker dies is begun again, so `work` must be safe to repeat.
    """
    import ray.data

    rows = [{"item": json.dumps(item)} for item in items]
    dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
    context = dataset.context
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    # A file that cannot be split may take hours, and a worker may die while it starts.
    context.execution_no_progress_timeout_s = -1
    context.max_consecutive_actor_init_deaths = TRIES
    size = min(workers, len(items))
    pool = ray.data.ActorPoolStrategy(
        min_size=1, initial_size=size, max_size=size, max_tasks_in_flight_per_actor=1
    )
    results = dataset.map(_Worker, fn_constructor_args=[work], compute=pool, num_cpus=1)
    try:
        for batch in results.iter_batches(batch_size=None, prefetch_batches=0):
            for result in map(json.loads, batch["result"]):
                if "error" in result:
                    raise FeedtintError(result["error"])
                yield result["value"]
    except ray.exceptions.RayError as error:
        raise FeedtintError(f"a Ray worker failed: {last_line(error)}") from error


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work

    def __call__(self, row: dict[str, str]) -> dict[str, str]:
        """An error goes back as its message, which Ray would wrap in a traceback."""
        try:
            return {"result": json.dumps({"value": self._work(json.loads(row["item"]))})}
        except (FeedtintError, OSError) as error:
            return {"result": json.dumps({"error": str(error)})}


def last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]
