"""Times each feature through Python, the command and HTTP, beside its peers, as whole processes.

    python benchmarks/speed.py DATA [--only FEATURE...] [--sizes 1 1000 100000] [--budget SECONDS]

Needs the `benchmarks` extra, and Linux. DATA is a folder with the sets that corpora.py names. It
prints a Markdown table, whose cells give the texts a second and the peak memory; for one text, the
seconds. HTTP is timed from a new client process, on a server that is already up.
"""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from corpora import FILES
from features import FEATURES, MODEL
from timing import SERVER, measure, memory, serving

HERE = Path(__file__).resolve().parent
TRIAL = 30
"""With a budget, this many articles are timed first, since even 1,000 can take minutes."""
Run = Callable[[Path], tuple[float, float]]
"""Gives the seconds and the peak memory that a file takes."""


@contextmanager
def runner(name: str, way: str) -> Iterator[Run]:
    feature, program = FEATURES[name], [HERE / "features.py", name, way]

    def command(path: Path) -> tuple[float, float]:
        shutil.rmtree("out", ignore_errors=True)
        output = "out" if name == "monitor" else "out.jsonl"
        return measure(["-m", "feedtint", *feature.command.split(), path, "-o", output])[1:]

    if way == "HTTP":
        with serving([*SERVER, *feature.server.split()]) as (port, pid):
            yield lambda path: (measure([*program, path, port])[1], memory(pid, "VmHWM"))
    else:
        yield command if way == "command" else lambda path: measure([*program, path])[1:]


def file_of(data: Path, corpus: str, size: int) -> Path:
    path = Path(f"{corpus} {size}.jsonl")
    if not path.exists():
        measure([HERE / "corpora.py", data, corpus, size, path])
    return path


def cells(run: Run, data: Path, corpus: str, sizes: list[int], budget: float) -> Iterator[str]:
    """A size that would take longer than the budget is cut, and its cell says to what."""
    start = each = done = 0.0
    for size in sizes:
        if size > TRIAL and not each and budget and corpus.endswith("articles"):
            each = max(run(file_of(data, corpus, TRIAL))[0] - start, 0.05) / TRIAL
        fitting = min(size, int(float(f"{budget / each:.1g}"))) if budget and each else size
        if fitting <= done:
            yield "over the budget"
            continue
        seconds, peak = run(file_of(data, corpus, fitting))
        if size == 1:
            start = seconds
            yield f"{seconds:.2f} s, {peak:,.0f} MB"
        else:
            each, done = max(seconds - start, 0.05) / fitting, fitting
            cut = f" (on {fitting:,})" if fitting < size else ""
            yield f"{fitting / seconds:,.0f}/s, {peak:,.0f} MB{cut}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=lambda text: Path(text).resolve())
    add("--only", nargs="+", choices=FEATURES, default=list(FEATURES), metavar="FEATURE")
    add("--texts", nargs="+", choices=FILES, default=list(FILES), metavar="NAME")
    add("--ways", nargs="+", default=["Python", "command", "HTTP", "peers"], metavar="WAY")
    add("--sizes", nargs="+", type=int, default=[1, 1000, 100_000], metavar="N")
    add("--budget", type=float, default=0, metavar="SECONDS", help="cut longer runs to about this")
    given = parser.parse_args()

    print(f"On {len(os.sched_getaffinity(0))} cores.\n")
    print(f"| Feature | Texts | Through | {' | '.join(f'{x:,}' for x in given.sizes)} |")
    print("|---" * (3 + len(given.sizes)) + "|", flush=True)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        if "predict" in given.only:
            labelled = given.data / "tweeteval_emotion/validation.jsonl.gz"
            measure(["-m", "feedtint", "train", labelled, "-o", MODEL])
        for name in given.only:
            feature = FEATURES[name]
            for corpus in (one for one in feature.corpora if one in given.texts):
                ways = [x for x in given.ways if x != "peers" and (x != "HTTP" or feature.route)]
                if "peers" in given.ways and corpus == feature.corpora[0]:
                    ways += feature.peers
                for way in ways:
                    with runner(name, way) as run:
                        row = " | ".join(cells(run, given.data, corpus, given.sizes, given.budget))
                    print(f"| {name} | {corpus} | {way} | {row} |", flush=True)


if __name__ == "__main__":
    main()
