"""The child process of `compare`. It reads the data, then plans, and answers in JSON Lines."""

import json
import os
import signal
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import numpy as np

from feedtint.errors import FeedtintError
from feedtint.learn.data import Labelled
from feedtint.learn.examples import Rows
from feedtint.learn.model import Model, load
from feedtint.learn.splits import Split
from feedtint.learn.training import Memory, Plan, curve, fit


def answers(data: Labelled, parts: Split, plan: Plan, curves: bool) -> Iterator[dict[str, Any]]:
    """The measurements come first, so that they stand even if the curve runs out of time."""
    memory, elapsed = Memory(), _stopwatch()
    model = fit(data, parts.train, parts.validation, plan, memory)
    seconds, cpu_seconds = elapsed()
    with TemporaryDirectory() as folder:
        model.save(folder)
        size = sum(file.stat().st_size for file in Path(folder).rglob("*") if file.is_file())
        # What is measured is what a user would get: the saved model, which remembers no text.
        saved = load(folder, threads=plan.threads)
        validation = _predicted(saved, data, parts.validation)
        elapsed = _stopwatch()
        test = _predicted(saved, data, parts.test)
        speed, cpu_speed = (len(test) / max(one, 1e-6) for one in elapsed())
    yield {
        "cost": [seconds, cpu_seconds, speed, cpu_speed, size],
        "settings": vars(model.method.settings),
        "history": model.method.history,
        "validation": validation,
        "test": test,
    }
    yield {"curve": curve(model, data, parts, plan, memory) if curves else []}


def _predicted(model: Model, data: Labelled, rows: Rows) -> list[tuple[str, float]]:
    columns = {name: [values[row] for row in rows] for name, values in data.columns.items()}
    found = model.probabilities([data.texts[row] for row in rows], columns)
    return [(model.labels[one.argmax()], round(one.max(), 4)) for one in found]


def _stopwatch() -> Callable[[], tuple[float, float]]:
    wall, cpu = time.perf_counter(), time.process_time()
    return lambda: (time.perf_counter() - wall, time.process_time() - cpu)


def _listen(requests: SimpleQueue[bytes]) -> None:
    """The end of the input means that the parent has gone, so nobody waits for this work."""
    for line in os.fdopen(os.dup(0), "rb"):
        requests.put(line)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[requests], daemon=True).start()
    # Whatever a library prints must not pass for an answer.
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)

    def send(answer: dict[str, Any]) -> None:
        print(json.dumps(answer), file=channel, flush=True)

    # Imported now, or the first method would be timed with them.
    for name in ("decomposition", "feature_extraction.text", "naive_bayes", "svm", "tree"):
        import_module(f"sklearn.{name}")
    start = json.loads(requests.get())
    data = Labelled(**start["data"])
    train, validation, test = (np.array(rows, np.int64) for rows in start["parts"])
    parts = Split(train, validation, test, train)
    send({"ready": True})
    while True:
        plan = json.loads(requests.get())
        try:
            for answer in answers(data, parts, Plan(**plan), start["curves"]):
                send(answer)
        # One method's fault, of whatever kind, must not end the comparison.
        except Exception as error:
            send({"problem": str(error) if isinstance(error, FeedtintError) else repr(error)})


if __name__ == "__main__":
    main()
