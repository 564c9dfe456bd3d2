"""Starts or joins Ray, quietly and with no network call of its own."""

import logging
import os
import secrets
import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import Mock, patch

from feedtint.errors import FeedtintError, needs_extra
from feedtint.formats.inputs import label_of
from feedtint.formats.reader import TIMEOUT
from feedtint.scale.mapping import last_line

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
    if address and address != "auto":
        _reach(address)
    with patch.dict(os.environ, _QUIET if address else _QUIET | _LOCAL), ExitStack() as stack:
        with needs_extra("ray", "the Ray engine"):
            import ray.data
        if not ray.is_initialized():
            _start(address, cores, stack)
        yield cores or max(1, int(ray.cluster_resources().get("CPU", 0)))


def _reach(address: str) -> None:
    """Ray would try a wrong address for many minutes."""
    host, _, port = address.rpartition(":")
    if "://" in address or not host or not port.isdecimal() or int(port) > 65535:
        raise FeedtintError(
            f"Ray Data cannot use the address {label_of(address)!r}; on a machine of the cluster, "
            "give HOST:PORT or auto"
        )
    try:
        socket.create_connection((host.strip("[]"), int(port)), TIMEOUT).close()
    except (OSError, UnicodeError) as error:
        raise FeedtintError(f"could not join Ray at {address}: {error}") from error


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
            with _no_stderr():
                ray.init(address or "local", **settings)
        except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
            action = f"join Ray at {address}" if address else "start Ray"
            raise FeedtintError(f"could not {action}: {last_line(error)}") from error
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, on_stop)


@contextmanager
def _no_stderr() -> Iterator[None]:
    """Ray's native code announces its log level, even the silent one. Failures still raise."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
