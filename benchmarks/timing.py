"""Runs and times the processes that the benchmarks compare."""

import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

SERVER = ["-m", "feedtint", "serve", "--port", "0"]
START_SECONDS = 600


def measure(arguments: Sequence[object]) -> tuple[str, float, float]:
    """Return a Python process's output, its seconds and its peak memory in MB.

    A child's peak starts at its parent's memory, so the caller must stay small.
    """
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return output, time.perf_counter() - began, peak


def memory(pid: int, field: str = "VmRSS") -> int:
    """A running process's memory in MB; VmHWM is its peak."""
    with open(f"/proc/{pid}/status") as status:
        return int(re.search(rf"{field}:\s*(\d+)", status.read())[1]) * 1024 // 10**6


@contextmanager
def serving(arguments: list[str]) -> Iterator[tuple[int, int]]:
    """Give a new server's port and process id."""
    environment = os.environ | {"FEEDTINT_TOKEN": ""}
    command = [sys.executable, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        deadline, said = threading.Timer(START_SECONDS, server.kill), ""
        deadline.start()
        try:
            while not (found := re.search(r"serving at http://127.0.0.1:(\d+)", said)):
                if not (line := server.stderr.readline()):
                    raise SystemExit(f"{said}failed: {arguments}")
                said += line
            deadline.cancel()
            threading.Thread(
                target=sys.stderr.writelines, args=[server.stderr], daemon=True
            ).start()
            yield int(found[1]), server.pid
        finally:
            deadline.cancel()
            server.kill()
