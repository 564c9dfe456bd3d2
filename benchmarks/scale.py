"""Measures what a million texts cost on a local Ray, beside one process, as whole commands.

    python benchmarks/scale.py DATA [--texts "English posts"] [--rows 100000] [--workers 2]

Needs the `ray` extra. DATA is the folder of evaluation data.
"""

import argparse
import os
import tempfile
from pathlib import Path

import corpora
from timing import measure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--texts", choices=corpora.FILES, default="English headlines")
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    small, large, workers = arguments.rows // 10, arguments.rows, arguments.workers
    kind = arguments.texts.split()[1].removesuffix("s")

    print(f"{small:,} and {large:,} {arguments.texts} on {workers} cores")
    with tempfile.TemporaryDirectory() as folder:
        sources = {rows: f"{folder}/{rows}.jsonl" for rows in (small, large)}
        for rows, source in sources.items():
            measure([corpora.__file__, arguments.data, arguments.texts, rows, source])
        for engine, output in (("process", "out.jsonl"), ("ray", "out")):
            command = ["-m", "feedtint", "enrich", "--engine", engine, "--kind", kind]
            command += ["--threads", workers, "-o", f"{folder}/{output}"]
            short, long = (measure([*command, source])[1] for source in sources.values())
            each = (long - short) / (large - small)
            print(
                f"{engine}: {short - each * small:.1f} s to start, {1 / each:,.0f} a second, "
                f"{each * 1e6 * workers / 60:.1f} core-minutes a million, "
                f"so {each * 1e9 * workers / 3600:,.0f} core-hours a billion"
            )


if __name__ == "__main__":
    main()
