"""Opens the shipped ONNX files, and runs inputs through them in batches."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import onnxruntime

from feedtint.encoder.floats import with_float_products
from feedtint.errors import FeedtintError

FORMAT = 1
WEIGHTS = Path(__file__).parent / "weights"
BATCH_TOKENS = 384
GPU_BATCH_TOKENS = 16_384
GPU = "CUDAExecutionProvider"


def open_model(
    folder: Path, name: str, gpu: bool = False
) -> tuple[dict[str, Any], onnxruntime.InferenceSession]:
    """Return the model's card and its graph."""
    card = json.loads((folder / f"{name}.json").read_bytes())
    if card["format"] != FORMAT:
        raise FeedtintError(
            f"{folder} holds a model of format {card['format']}, and this release reads "
            f"format {FORMAT}; install the release that made it"
        )
    # For Windows, and for a program that loaded onnxruntime before feedtint.
    onnxruntime.disable_telemetry_events()
    path = folder / f"{name}.onnx"
    return card, _on_gpu(path) if gpu else on_cpu(str(path))


def on_cpu(graph: str | bytes) -> onnxruntime.InferenceSession:
    """`graph` is an ONNX file's name, or its content."""
    return onnxruntime.InferenceSession(graph, _settings(), ["CPUExecutionProvider"])


def _settings() -> onnxruntime.SessionOptions:
    # A batch for each core is faster than all cores on one batch.
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = 1
    return settings


def _on_gpu(path: Path) -> onnxruntime.InferenceSession:
    if GPU not in onnxruntime.get_available_providers():
        raise FeedtintError(
            "this onnxruntime cannot use a GPU; in a checkout of feedtint, run: "
            'pip install ".[gpu]" && pip uninstall onnxruntime && pip install onnxruntime-gpu'
        )
    settings = _settings()
    # Its rewriting would turn the products back into integer ones.
    settings.add_session_config_entry("session.disable_quant_qdq", "1")
    session = onnxruntime.InferenceSession(with_float_products(path), settings, [GPU])
    # Where CUDA fails to start, onnxruntime only warns, and goes on with the CPU.
    if GPU not in session.get_providers():
        raise FeedtintError("onnxruntime could not start CUDA; its warning above says why")
    return session


def in_batches(
    lengths: Iterable[int], run: Callable[[list[int]], None], threads: int | None, gpu: bool = False
) -> None:
    """Call `run` on each batch of indices. Only inputs of one length share one: none is padded."""
    by_length = defaultdict(list)
    for row, length in enumerate(lengths):
        by_length[length].append(row)
    tokens = GPU_BATCH_TOKENS if gpu else BATCH_TOKENS
    batches = [
        rows[start : start + tokens // length]
        for length, rows in by_length.items()
        for start in range(0, len(rows), tokens // length)
    ]
    if len(batches) == 1:
        run(batches[0])
    elif batches:
        # A pool kept between calls would hang in a forked process.
        with ThreadPoolExecutor(threads or _cores()) as pool:
            list(pool.map(run, batches))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
