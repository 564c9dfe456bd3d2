"""Runs trials in a child process, since only a process can be stopped in the middle of a fit."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory
from threading import Event, Timer
from typing import Any

from feedtint.learn.data import Labelled
from feedtint.learn.splits import Split
from feedtint.learn.training import Plan


class Worker:
    """One child serves trial after trial, and another takes over if it is stopped or dies."""

    def __init__(self, data: Labelled, parts: Split, threads: int | None, curves: bool) -> None:
        columns = {name: list(values) for name, values in data.columns.items()}
        self._start = {
            "data": {"texts": list(data.texts), "labels": list(data.labels), "columns": columns},
            "parts": [rows.tolist() for rows in (parts.train, parts.validation, parts.test)],
            "curves": curves,
        }
        self._child: subprocess.Popen[bytes] | None = None
        # A child that is killed cannot clear up after itself.
        self._scratch = TemporaryDirectory(prefix="feedtint-", ignore_cleanup_errors=True)
        self._environment = os.environ | {
            "TMPDIR": self._scratch.name,
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        if threads:
            self._environment |= {f"{x}_NUM_THREADS": str(threads) for x in ("OMP", "OPENBLAS")}

    def run(self, plan: Plan, budget: float) -> dict[str, Any]:
        """Return the child's measurements, or a `problem` and whether it was `stopped`."""
        if not self._child:
            command = [sys.executable, "-P", "-m", f"{__package__}.trial"]
            self._child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=self._environment
            )
            self._ask(self._start)
        child, late = self._child, Event()

        def stop() -> None:
            late.set()
            child.kill()

        timer = Timer(budget, stop)
        timer.daemon = True
        timer.start()
        try:
            answer = self._ask(vars(plan) | {"settings": dict(plan.settings)})
            more = self._ask(None) if "cost" in answer else answer
        finally:
            timer.cancel()
            timer.join()
        if late.is_set() or not more:
            self._end()
        if answer:
            return answer | {"curve": more.get("curve", [])}
        if late.is_set():
            return {"problem": f"stopped at the budget of {budget:g} s", "stopped": True}
        return {"problem": f"its process ended with status {child.returncode}; out of memory?"}

    def close(self) -> None:
        self._end()
        self._scratch.cleanup()

    def _ask(self, request: dict[str, Any] | None) -> dict[str, Any]:
        """The next answer, which is empty if the child has ended."""
        assert self._child and self._child.stdin and self._child.stdout
        with suppress(OSError, ValueError):
            if request:
                self._child.stdin.write(f"{json.dumps(request, default=str)}\n".encode())
                self._child.stdin.flush()
            return dict(json.loads(self._child.stdout.readline()))
        return {}

    def _end(self) -> None:
        if self._child:
            self._child.kill()
            self._child.communicate()
            self._child = None
