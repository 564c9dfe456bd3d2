"""Calibrates the trained network and writes the files that ship."""

import json
import logging
import random
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import onnx
import torch

from feedtint.encoder.session import FORMAT
from feedtint.encoder.tokenizer import Tokenizer
from recipes.encoder import graph
from recipes.encoder.batches import Heads, batched, columns_of, inputs, targets
from recipes.encoder.corpus import Example
from recipes.encoder.network import Network
from recipes.encoder.train import predict

CALIBRATED = ("topic", "reader_emotion", "gravity")
# Labels are ranked by score times leaning. Nearly half of the training headlines are neutral, and
# the likeliest label alone would hide many emotions that people do report.
LEANINGS = {"reader_emotion": {"neutral": 0.3}}
log = logging.getLogger(__name__)


@torch.no_grad()
def calibrate(
    network: Network, rows: Sequence[Example], tokenizer: Tokenizer, heads: Heads
) -> None:
    """Fold into each head the temperature that best fits the held-out rows."""
    batch, logits = predict(network, rows, tokenizer)
    wanted = targets(batch, columns_of(heads))
    for name in CALIBRATED:
        temperatures = torch.linspace(0.5, 2.5, 41)
        fits = (logits[name] / temperatures[:, None, None]).log_softmax(2) * wanted[name]
        temperature = temperatures[fits.sum((1, 2)).argmax()]
        for parameter in network.heads[name].parameters():
            parameter /= temperature
        if name in network.ngrams:
            network.ngrams[name] /= temperature
        log.info("%s: temperature %.2f", name, temperature)


def export(
    network: Network, rows: Sequence[Example], tokenizer: Tokenizer, heads: Heads, folder: Path
) -> None:
    """`rows` set the activation scales."""
    rng = random.Random(0)
    batches = batched(rng.sample(rows, 2500), tokenizer, 128, rng)
    model = graph.build(network, [inputs(batch) for batch in batches])
    save(folder, "encoder", model, heads=heads, leanings=LEANINGS, tokenizer=asdict(tokenizer))


def save(folder: Path, name: str, model: onnx.ModelProto, **card: object) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.onnx").write_bytes(model.SerializeToString())
    text = json.dumps({"format": FORMAT} | card, ensure_ascii=False, separators=(",", ":"))
    (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")
