"""Times feedtint's dedupe beside datasketch and rensa, each in its own process.

    python benchmarks/dedupe.py HEADLINES.jsonl[.gz]... [--rows 100000 1000000]

Needs the `benchmarks` extra, and Linux or macOS. Each row has its headline in `text`. Where the
files have too few, more are spliced from the halves of two. A tenth of the rows are planted copies.
"""

import argparse
import json
import random
import re
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpora import spliced, texts_of
from timing import measure

PERMUTATIONS, BANDS, THRESHOLD = 128, 16, 0.7
TOKEN = re.compile(r"[\u3400-\u9fff]|[\w\u0900-\u097f]+")


def with_feedtint(texts: Sequence[str]) -> list[int]:
    from feedtint.dedupe import find_copies

    return find_copies(texts)


def with_datasketch(texts: Sequence[str]) -> list[int]:
    """As its manual advises for many texts. Like rensa, it hashes words and checks no match."""
    from datasketch import MinHash, MinHashLSH

    index = MinHashLSH(num_perm=PERMUTATIONS, params=(BANDS, PERMUTATIONS // BANDS))
    tokens = ([word.encode() for word in words] for words in _tokens(texts))
    return _grouped(index, MinHash.generator(tokens, num_perm=PERMUTATIONS))


def with_rensa(texts: Sequence[str]) -> list[int]:
    from rensa import RMinHash, RMinHashLSH

    sketches = (
        sketch
        for start in range(0, len(texts), 10_000)
        for sketch in RMinHash.from_token_sets(
            list(_tokens(texts[start : start + 10_000])), num_perm=PERMUTATIONS, seed=1
        )
    )
    return _grouped(RMinHashLSH(THRESHOLD, PERMUTATIONS, BANDS), sketches)


ENGINES = {"feedtint": with_feedtint, "datasketch": with_datasketch, "rensa": with_rensa}


def _tokens(texts: Sequence[str]) -> Iterator[list[str]]:
    return (TOKEN.findall(text.lower()) for text in texts)


def _grouped(index, sketches) -> list[int]:
    groups = []
    for row, sketch in enumerate(sketches):
        groups.append(min(index.query(sketch), default=row))
        if groups[-1] == row:
            index.insert(row, sketch)
    return groups


def copy_of(text: str, chance: random.Random) -> str:
    words = text.split()
    longest = max(words, key=len)
    swapped = longest[:2] + longest[3:4] + longest[2:3] + longest[4:]
    return chance.choice(
        [
            f"RT @reader{chance.randrange(1000)}: {text}",
            f"{text} https://t.co/{chance.getrandbits(40):x}",
            f"{text} - {chance.choice(['Reuters', 'BBC News', 'The Valley Courier'])}",
            text.upper(),
            text.replace(longest, swapped, 1),
        ]
    )


def write_rows(path: Path, headlines: list[str], size: int) -> None:
    """A planted copy names the row that it was made from."""
    chance = random.Random(1)
    unused = chance.sample(headlines, len(headlines))
    originals: list[tuple[int, str]] = []
    with path.open("w", encoding="utf-8") as file:
        for row in range(size):
            if row % 10 == 9:
                source, text = chance.choice(originals)
                fields = {"text": copy_of(text, chance), "source": source}
            else:
                text = unused.pop() if unused else spliced(headlines, chance)
                originals.append((row, text))
                fields = {"text": text}
            print(json.dumps(fields, ensure_ascii=False), file=file)


def time_engine(name: str, path: Path) -> None:
    """Print the CPU seconds, the share of planted copies found, and the other rows merged."""
    texts, planted = [], {}
    with path.open(encoding="utf-8") as lines:
        for row, fields in enumerate(map(json.loads, lines)):
            texts.append(fields["text"])
            if "source" in fields:
                planted[row] = fields["source"]
    ENGINES[name](texts[:200])
    began = time.process_time()
    groups = ENGINES[name](texts)
    seconds = time.process_time() - began
    found = sum(groups[row] == groups[source] for row, source in planted.items())
    others = sum(first != row and row not in planted for row, first in enumerate(groups))
    print(seconds, found / len(planted), others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("headlines", type=Path, nargs="+")
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000])
    parser.add_argument("--engine", choices=ENGINES, help=argparse.SUPPRESS)
    parser.add_argument("--write", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.engine:
        return time_engine(arguments.engine, arguments.headlines[0])
    if arguments.write:
        texts = dict.fromkeys(text for path in arguments.headlines for text in texts_of(path))
        return write_rows(arguments.write, [x for x in texts if x.strip()], arguments.rows[0])

    print("| Rows | Program | Seconds | Peak MB | Planted copies found | Other rows merged |")
    print("|---|---|---|---|---|---|")
    for size in arguments.rows:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "in.jsonl")
            # In a process of its own, since a child's peak memory starts at its parent's.
            measure([__file__, *arguments.headlines, "--rows", size, "--write", source])
            for name in ENGINES:
                output, _, peak = measure([__file__, source, "--engine", name])
                seconds, found, others = map(float, output.split())
                figures = f"{seconds:.1f} | {peak:.0f} | {found:.3f} | {others:,.0f}"
                print(f"| {size:,} | {name} | {figures} |", flush=True)
            command = ["-m", "feedtint", "dedupe", source, "-o", f"{folder}/out.jsonl"]
            _, seconds, peak = measure(command)
            print(f"| {size:,} | `feedtint dedupe` | {seconds:.1f} | {peak:.0f} | | |", flush=True)


if __name__ == "__main__":
    main()
