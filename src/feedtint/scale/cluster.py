"""Starts or joins Ray, and maps work over its cores."""

import json
import logging
import os
import secrets
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import Mock, patch

from feedtint.errors import FeedtintError, needs_extra

TRIES = 5
_QUIET = {
    # Otherwise Ray finds this machine's address by opening a socket towards a public DNS server,
    # and listens on it. A client of a cluster takes its node's address either way.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_DISABLE_FAILURE_SIGNAL_HANDLER": "1",
    "RAY_BACKEND_LOG_LEVEL": "fatal",
}
_LOCAL = {
    # Other users of this machine can reach its loopback ports, and Ray runs what it is sent.
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": secrets.token_hex(32),
    # Under `uv run`, Ray would copy the working folder and install the project again.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}


@contextmanager
def connected(address: str | None, cores: int | None = None) -> Iterator[int]:
    """Give the number of workers. A Ray that the program has already joined is used, and left."""
    if address and "://" in address:
        raise FeedtintError(
            f"Ray Data does not work through {address}; on a machine of the cluster, "
            "give HOST:PORT or auto"
        )
    with patch.dict(os.environ, _QUIET if address else _QUIET | _LOCAL), ExitStack() as stack:
        with needs_extra("ray", "the Ray engine"):
            import ray.data
        if not ray.is_initialized():
            _start(address, cores, stack)
        yield cores or max(1, int(ray.cluster_resources().get("CPU", 0)))


def _start(address: str | None, cores: int | None, stack: ExitStack) -> None:
    import ray

    settings: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.CRITICAL}
    if not address:
        # Not under TMPDIR, which is often too long for the sockets in this folder.
        place = os.environ.get("RAY_TMPDIR", "/tmp" if os.name == "posix" else None)
        folder = TemporaryDirectory(prefix="ray-", dir=place, ignore_cleanup_errors=True)
        settings |= {"_temp_dir": stack.enter_context(folder), "include_dashboard": False}
        # Rows never pass through the object store. With no TPU, Ray asks no cloud about one.
        settings |= {"num_cpus": cores, "resources": {"TPU": 0}, "object_store_memory": 10**8}
    stack.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
    silent = [logging.NullHandler()]
    stack.enter_context(patch.object(logging.getLogger("ray.data"), "handlers", silent))
    stack.callback(ray.shutdown, wait_for_processes=True)
    on_stop = signal.getsignal(signal.SIGTERM)
    # Even with the dashboard and usage statistics off, the API server starts, and calls the
    # metadata addresses of three clouds. Ray has no setting for that, or for the idle autoscaler.
    with patch.multiple("ray._private.node.Node", start_api_server=Mock(), start_monitor=Mock()):
        try:
            ray.init(address or "local", **settings)
        except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            action = f"join Ray at {address}" if address else "start Ray"
            raise FeedtintError(f"could not {action}: {_last_line(error)}") from error
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, on_stop)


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
        raise FeedtintError(f"a Ray worker failed: {_last_line(error)}") from error


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        self._work = work

    def __call__(self, row: dict[str, str]) -> dict[str, str]:
        """An error goes back as its message, which Ray would wrap in a traceback."""
        try:
            return {"result": json.dumps({"value": self._work(json.loads(row["item"]))})}
        except (FeedtintError, OSError) as error:
            return {"result": json.dumps({"error": str(error)})}


def _last_line(error: Exception) -> str:
    return str(error).strip().rpartition("\n")[2]
