"""Opens the shipped ONNX files, and runs inputs through them in batches."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import onnxruntime

from feedtint.errors import FeedtintError

FORMAT = 1
WEIGHTS = Path(__file__).parent / "weights"
BATCH_TOKENS = 384


def open_model(folder: Path, name: str) -> tuple[dict[str, Any], onnxruntime.InferenceSession]:
    """Return the model's card and its graph."""
    card = json.loads((folder / f"{name}.json").read_bytes())
    if card["format"] != FORMAT:
        raise FeedtintError(
            f"{folder} holds a model of format {card['format']}, and this release reads "
            f"format {FORMAT}; install the release that made it"
        )
    # For Windows, and for a program that loaded onnxruntime before feedtint.
    onnxruntime.disable_telemetry_events()
    # A batch for each core is faster than all cores on one batch.
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    return card, onnxruntime.InferenceSession(
        str(folder / f"{name}.onnx"), settings, providers=["CPUExecutionProvider"]
    )


def in_batches(
    lengths: Iterable[int], run: Callable[[list[int]], None], threads: int | None
) -> None:
    """Call `run` on each batch of indices. Only inputs of one length share one: none is padded."""
    by_length = defaultdict(list)
    for row, length in enumerate(lengths):
        by_length[length].append(row)
    batches = [
        rows[start : start + BATCH_TOKENS // length]
        for length, rows in by_length.items()
        for start in range(0, len(rows), BATCH_TOKENS // length)
    ]
    if len(batches) == 1:
        run(batches[0])
    elif batches:
        # A pool kept between calls would hang in a forked process.
        with ThreadPoolExecutor(threads or _cores()) as pool:
            list(pool.map(run, batches))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
