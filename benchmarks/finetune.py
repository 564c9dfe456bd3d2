"""Tunes an encoder once on a training split, and measures the saved ONNX model on a test split.

    python benchmarks/finetune.py FOLDER [--encoder FacebookAI/roberta-base]

Needs the `neural` extra. FOLDER has train.jsonl.gz and test.jsonl.gz, with `text` and `label`.
"""

import argparse
import gzip
import json
import tempfile
import time
from pathlib import Path

import numpy as np

from feedtint.learn.examples import Examples
from feedtint.learn.storage import load_method, save_method
from feedtint.learn.tuning import macro_f1, tuned


def read(path: Path) -> tuple[list[str], list[str]]:
    with gzip.open(path) as lines:
        rows = list(map(json.loads, lines))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--encoder", default="", help="(default: the shipped one)")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    texts, written = read(arguments.folder / "train.jsonl.gz")
    names, labels, counts = np.unique(written, return_inverse=True, return_counts=True)
    train = Examples(texts, labels, len(labels) / len(names) / counts[labels])
    settings = {"encoder": arguments.encoder}
    method = tuned("finetune", settings, train, None, len(names), threads=arguments.threads)
    print(f"trained in {time.process_time() / 60:.1f} CPU-minutes")
    with tempfile.TemporaryDirectory() as folder:
        save_method("finetune", method, Path(folder))
        print(f"{sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6:.0f} MB")
        method = load_method(Path(folder), len(names), arguments.threads)
    texts, written = read(arguments.folder / "test.jsonl.gz")
    start = time.process_time()
    guesses = method.scores(Examples(texts)).argmax(1)
    print(f"{len(texts) / (time.process_time() - start):.0f} texts a CPU-second")
    print(f"macro-F1 {macro_f1(np.searchsorted(names, written), guesses):.3f}")


if __name__ == "__main__":
    main()
