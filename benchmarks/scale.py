"""Measures what a million texts cost on a local Ray, beside one process, as whole commands.

    python benchmarks/scale.py TEXTS.jsonl[.gz] [--kind post] [--rows 100000] [--workers 2]

Needs the `ray` extra. Each row has its text in `text`; too few texts are taken again in turn.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path


def seconds_for(texts: list[str], rows: int, flags: list[str], output: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "in.jsonl").open("w") as lines:
            lines.writelines(json.dumps({"text": x}) + "\n" for x in islice(cycle(texts), rows))
        command = [sys.executable, "-m", "feedtint", "enrich", "in.jsonl", "-o", output, *flags]
        began = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True)
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--kind", default="headline")
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    path, large, workers = arguments.texts, arguments.rows, arguments.workers
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        texts = list(dict.fromkeys(json.loads(line)["text"] for line in lines))

    small = large // 10
    print(f"{small:,} and {large:,} rows of {len(texts):,} different texts, on {workers} cores")
    for engine, output in (("process", "out.jsonl"), ("ray", "out")):
        flags = [f"--engine={engine}", f"--kind={arguments.kind}", f"--threads={workers}"]
        short, long = (seconds_for(texts, rows, flags, output) for rows in (small, large))
        each = (long - short) / (large - small)
        print(
            f"{engine}: {short - each * small:.1f} s to start, {1 / each:,.0f} a second, "
            f"{each * 1e6 * workers / 60:.1f} core-minutes a million, "
            f"so {each * 1e9 * workers / 3600:,.0f} core-hours a billion"
        )


if __name__ == "__main__":
    main()
