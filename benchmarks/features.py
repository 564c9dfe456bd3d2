"""Each feature as Python, the command and HTTP call it. As a program, it runs one on a file."""

import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import peers
from peers import Engine

MODEL = "model"
"""The folder of a default classifier, which speed.py trains where it works."""
REQUEST_BYTES = 3_000_000
Call = Callable[[Iterator[str]], Iterable[object]]


@dataclass(frozen=True)
class Feature:
    command: str
    corpora: tuple[str, ...]
    python: Callable[[], Call]
    route: str | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    server: str = ""
    batch: int = 1000
    peers: Mapping[str, Callable[[], Engine]] = field(default_factory=dict)
    """They run on the first of the corpora."""


def _enrich(kind: str, corpora: tuple[str, ...], **more: object) -> Feature:
    def load() -> Call:
        return import_module("feedtint").load(kind=kind).pipe

    return Feature(f"enrich --kind {kind}", corpora, load, "enrich", {"kind": kind}, **more)


def _each(module: str, pick: Callable[[object], Callable[[str], object]]) -> Callable[[], Call]:
    return lambda: partial(map, pick(import_module(f"feedtint.{module}")))


def _headlines(extractive: bool) -> Call:
    return import_module("feedtint.generate.headlines").Headliner(extractive=extractive).pipe


def _dedupe(texts: Iterator[str]) -> Iterable[object]:
    return import_module("feedtint.dedupe").find_copies(list(texts))


def _predict() -> Call:
    model = import_module("feedtint.learn").load(MODEL)
    return lambda texts: (x for some in _batches(texts, 1000) for x in model.predict(some))


def _monitor(_: Iterator[str]) -> Iterable[object]:
    with tempfile.TemporaryDirectory() as folder:
        return [import_module("feedtint.monitor").run(sys.argv[3], f"{folder}/out")]


def _minhash(name: str) -> Callable[[], Engine]:
    return lambda: import_module("dedupe").ENGINES[name]


HEADLINES = ("English headlines", "Hindi headlines", "Chinese headlines")
POSTS, ARTICLES = ("English posts", "Hinglish posts"), ("English articles", "Hindi articles")
EMBEDDERS = {"int8 MiniLM": peers.onnx_embeddings, "sentence-transformers": peers.embeddings}
FEATURES = {
    "enrich-headlines": _enrich("headline", HEADLINES, peers=EMBEDDERS),
    "enrich-posts": _enrich("post", POSTS, peers={"roberta-base": peers.roberta}),
    "enrich-articles": _enrich("article", ARTICLES),
    "clean": Feature(
        "clean", POSTS[:1], _each("cleaning", lambda x: x.preset("post")), "clean",
        peers={"clean-text": peers.clean_text},
    ),
    "transliterate": Feature(
        "transliterate", POSTS[1:], _each("hinglish", lambda x: x.transliterate)
    ),
    "dedupe": Feature(
        "dedupe", HEADLINES[:1], lambda: _dedupe, "dedupe", batch=10_000,
        peers={name: _minhash(name) for name in ("datasketch", "rensa")},
    ),
    "extractive": Feature(
        "headline --extractive", ARTICLES, partial(_headlines, True), "headline"
    ),
    "abstractive": Feature(
        "headline", ARTICLES[:1], partial(_headlines, False), "headline",
        server="--abstractive", batch=200,
    ),
    "predict": Feature(
        f"predict {MODEL}", HEADLINES[:1], _predict, f"models/{MODEL}/predict",
        server=f"--classifier {MODEL}",
    ),
    "monitor": Feature("monitor", POSTS[:1], lambda: _monitor),
}  # fmt: skip


def _batches(texts: Iterator[str], size: int) -> Iterator[list[str]]:
    """Also small enough for one request."""
    while True:
        batch, room = [], REQUEST_BYTES
        for text in islice(texts, size):
            batch.append(text)
            if (room := room - len(text.encode())) < 0:
                break
        if not batch:
            return
        yield batch


def _posted(feature: Feature, port: str, texts: Iterator[str]) -> Iterator[object]:
    opener = build_opener(ProxyHandler({}))
    for batch in _batches(texts, feature.batch):
        body = json.dumps({"texts": batch, **feature.fields}, ensure_ascii=False).encode()
        with opener.open(Request(f"http://127.0.0.1:{port}/v1/{feature.route}", body)) as answer:
            yield json.load(answer)


def main(name: str, way: str, path: str, port: str = "") -> None:
    feature = FEATURES[name]
    with Path(path).open(encoding="utf-8") as lines:
        texts = (json.loads(line)["text"] for line in lines)
        if way in feature.peers:
            feature.peers[way]()(list(texts))
        else:
            for _ in _posted(feature, port, texts) if port else feature.python()(texts):
                pass


if __name__ == "__main__":
    main(*sys.argv[1:])
