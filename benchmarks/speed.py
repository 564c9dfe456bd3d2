"""Times feedtint on all fields beside a peer on one task, each in its own process.

    python benchmarks/speed.py TEXTS.jsonl[.gz] [--kind post] [--rows 10000]

Needs the `benchmarks` extra, and Linux or macOS. Each row has its text in `text`.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

Engine = Callable[[list[str]], object]


def feedtint_engine(kind: str) -> Engine:
    import feedtint

    tinter = feedtint.load(kind=kind)
    return lambda texts: [tint.text for tint in tinter.pipe(texts)]


def search_engine() -> Engine:
    """The emoji whose name is nearest to the headline."""
    import emoji
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    names = {data["en"].strip(":").replace("_", " ") for data in emoji.EMOJI_DATA.values()}
    index = model.encode(sorted(name for name in names if "skin tone" not in name))
    return lambda texts: (model.encode(texts, batch_size=64) @ index.T).argmax(1)


def classifier_engine() -> Engine:
    """A roberta-base classifier, batched by length. Its untrained head does not change its time."""
    from transformers import pipeline

    classify = pipeline("text-classification", "FacebookAI/roberta-base", device="cpu")
    return lambda texts: classify(sorted(texts, key=len), batch_size=32, truncation=True)


PEERS = {"headline": search_engine, "post": classifier_engine}
ENGINES = ("feedtint", "peer")


def texts_of(path: Path) -> list[str]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return list(dict.fromkeys(json.loads(line)["text"] for line in lines))


def time_engine(name: str, kind: str, texts: list[str]) -> None:
    """Print the seconds for all the texts and for one alone, with the model loaded and warm."""
    engine = feedtint_engine(kind) if name == "feedtint" else PEERS[kind]()
    engine(texts[:200])
    began = time.perf_counter()
    engine(texts)
    middle = time.perf_counter()
    for text in texts[:50]:
        engine([text])
    print(middle - began, (time.perf_counter() - middle) / len(texts[:50]))


def measure(arguments: Sequence[object]) -> tuple[str, float, float]:
    """Return a Python process's output, its seconds and its peak memory in MB."""
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return output, time.perf_counter() - began, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--kind", choices=PEERS, default="headline")
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--engine", choices=ENGINES, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    texts = texts_of(arguments.texts)[: arguments.rows]
    if arguments.engine:
        return time_engine(arguments.engine, arguments.kind, texts)

    print(f"{len(texts):,} different texts on {os.cpu_count()} cores")
    rates, kind = [], f"--kind={arguments.kind}"
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        for name in ENGINES:
            output, _, peak = measure(
                [__file__, source, kind, "--rows", len(texts), "--engine", name]
            )
            batch, single = map(float, output.split())
            rates.append(len(texts) / batch)
            print(f"{name}: {rates[-1]:.0f} a second, {single * 1000:.1f} ms alone, {peak:.0f} MB")
        _, seconds, peak = measure(
            ["-m", "feedtint", "enrich", source, kind, "-o", f"{folder}/out.jsonl"]
        )
        print(f"feedtint enrich, with start-up: {len(texts) / seconds:.0f} a second, {peak:.0f} MB")
    _, seconds, _ = measure(["-m", "feedtint", "emoji", kind, "--", texts[0]])
    print(f"feedtint emoji, from cold: {seconds:.2f} s")
    print(f"feedtint is {rates[0] / rates[1]:.1f} times as fast")


if __name__ == "__main__":
    main()
