"""Scores and times feedtint's headlines beside the same model in transformers.

    python benchmarks/headlines.py ARTICLES.jsonl[.gz] [--rows 96] [--threads 1] [--no-peer]

Needs the `generate` extra. Each row has `text` and `headline`. Those with over 800 characters of
text and over 4 words of headline are used. The peer has the adapter merged in, and is given the
same openings, sorted by length, with the same search; its time leaves out cleaning and checking.
"""

import argparse
import gzip
import json
import re
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from rapidfuzz.distance import LCSseq

from feedtint.generate.headlines import Headliner, abstractive, adapter
from feedtint.generate.headlines.article import opening_of, sentences_of

Engine = Callable[[Sequence[str]], list[str]]


def rouge_l(written: str, wanted: str) -> float:
    ours, theirs = (re.findall(r"\w+", text.lower()) for text in (written, wanted))
    return 2 * LCSseq.similarity(ours, theirs) / (len(ours) + len(theirs))


def articles(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [row for row in rows if len(row["text"]) > 800 and len(row["headline"].split()) > 4]


def transformers_engine(threads: int, batch: int) -> Engine:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(threads)
    tokenizer = AutoTokenizer.from_pretrained(abstractive.BASE)
    model = AutoModelForSeq2SeqLM.from_pretrained(abstractive.BASE)
    adapter.change().apply(model)

    def write(openings: Sequence[str]) -> list[str]:
        ordered = sorted(openings, key=len)
        written = []
        for start in range(0, len(ordered), batch):
            prompts = [abstractive.PROMPT + text for text in ordered[start : start + batch]]
            outputs = model.generate(
                **tokenizer(prompts, padding=True, return_tensors="pt"),
                num_beams=abstractive.SEARCH["beam_size"],
                min_new_tokens=abstractive.SEARCH["min_decoding_length"],
                max_new_tokens=abstractive.SEARCH["max_decoding_length"],
                early_stopping=True,
            )
            written += tokenizer.batch_decode(outputs, skip_special_tokens=True)
        return list(map(dict(zip(ordered, written, strict=True)).__getitem__, openings))

    return write


def report(name: str, engine: Engine, texts: Sequence[str], wanted: Sequence[str]) -> None:
    engine(texts[:1])
    start, cpu_start = time.perf_counter(), time.process_time()
    written = engine(texts)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start
    print(
        f"{name:<24} ROUGE-L {fmean(map(rouge_l, written, wanted)):.3f}"
        f" {len(texts) / seconds:8.1f} articles/s {1000 * cpu / len(texts):7.1f} CPU ms each",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("articles", type=Path)
    parser.add_argument("--rows", type=int, help="an even sample of this many (default: all)")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--peer-batch", type=int, default=8)
    parser.add_argument("--no-peer", action="store_true")
    given = parser.parse_args()
    rows = articles(given.articles)
    rows = rows[:: max(1, len(rows) // (given.rows or len(rows)))][: given.rows]
    texts, wanted = [row["text"] for row in rows], [row["headline"] for row in rows]
    kinds: list[str | None] = []

    def engine_of(headliner: Headliner) -> Engine:
        def write(some: Sequence[str]) -> list[str]:
            headlines = list(headliner.pipe(some))
            kinds[:] = [headline.kind for headline in headlines]
            return [headline.text or "" for headline in headlines]

        return write

    threads = given.threads
    report(
        "feedtint --extractive",
        engine_of(Headliner(extractive=True, threads=threads)),
        texts,
        wanted,
    )
    report("feedtint", engine_of(Headliner(model=abstractive.BASE, threads=threads)), texts, wanted)
    print(f"{kinds.count('abstractive')} of {len(rows)} headlines are abstractive")
    if not given.no_peer:
        openings = [opening_of(sentences_of(text)) for text in texts]
        report("transformers", transformers_engine(threads, given.peer_batch), openings, wanted)


if __name__ == "__main__":
    main()
