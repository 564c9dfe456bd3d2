"""One stage of training, which resumes from its own checkpoint."""

import logging
import random
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from feedtint.encoder.tokenizer import Tokenizer
from recipes.encoder.batches import Batch, Heads, batched, columns_of, inputs, targets
from recipes.encoder.corpus import Example
from recipes.encoder.network import Network

LOSS_WEIGHTS = {"emoji": 1.0, "topic": 0.4, "reader_emotion": 0.5, "gravity": 1.2, "language": 0.2}
SAVE_EVERY = 400
Loss = Callable[[Any, Any], Tensor]
"""From a network and a batch."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    """The rate warms up, then falls in a straight line to `last` times its peak."""

    rate: float
    token_rate: float
    last: float = 0.0
    dropout: float = 0.0


def headline_loss(heads: Heads, size: int, weights: Mapping[str, float]) -> Loss:
    """`weights` are those that differ from the usual."""
    columns, weights = columns_of(heads), {**LOSS_WEIGHTS, **weights}

    def loss(network: Network, batch: Batch) -> Tensor:
        device = network.embedding.own.device
        logits = network(inputs(batch).to(device))
        return sum(
            -weights[head] * (wanted.to(device) * logits[head].log_softmax(1)).sum() / size
            for head, wanted in targets(batch, columns).items()
        )

    return loss


def train(
    network: nn.Module, batches: Sequence[Any], loss_of: Loss, schedule: Schedule, checkpoint: Path
) -> None:
    """The network has an `embedding`, `layers` and `heads`."""
    device = network.embedding.own.device
    body = [*network.layers.parameters(), *list(network.embedding.parameters())[1:]]
    groups = [
        {"params": body},
        {"params": network.heads.parameters(), "lr": 3 * schedule.rate},
    ]
    optimizers = [
        torch.optim.AdamW(groups, schedule.rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        torch.optim.SparseAdam([network.embedding.own], schedule.token_rate),
    ]
    peaks = [(group, group["lr"]) for one in optimizers for group in one.param_groups]
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device, weights_only=True)
        network.load_state_dict(saved["network"])
        for optimizer, state in zip(optimizers, saved["optimizers"], strict=True):
            optimizer.load_state_dict(state)
        groups = [group for one in optimizers for group in one.param_groups]
        peaks = [(group, peak) for group, (_, peak) in zip(groups, peaks, strict=True)]
        done = saved["done"]

    network.embedding.dropout = schedule.dropout
    network.train()
    losses, began = [], time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        scale = min(step / 80, 1) * (1 - (1 - schedule.last) * (step - 1) / len(batches))
        for group, peak in peaks:
            group["lr"] = peak * scale
        loss = loss_of(network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(body, 2.0)
        for optimizer in optimizers:
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % SAVE_EVERY == 0 or step == len(batches):
            states = [optimizer.state_dict() for optimizer in optimizers]
            partial = checkpoint.with_suffix(".partial")
            torch.save(
                {"network": network.state_dict(), "optimizers": states, "done": step}, partial
            )
            partial.replace(checkpoint)
            mean, seconds = sum(losses) / len(losses), time.monotonic() - began
            log.info(
                "%s %d/%d: loss %.3f, %d s", checkpoint.stem, step, len(batches), mean, seconds
            )
            losses.clear()
    network.eval()


@torch.no_grad()
def predict(
    network: Network, examples: Sequence[Example], tokenizer: Tokenizer
) -> tuple[Batch, dict[str, Tensor]]:
    """Return the examples in the order they were read, and each head's logits."""
    batches = batched(examples, tokenizer, 128, random.Random(0))
    outputs = [network(inputs(batch).to(network.embedding.own.device)) for batch in batches]
    logits = {head: torch.cat([one[head] for one in outputs]).cpu() for head in network.heads}
    return [row for batch in batches for row in batch], logits


def report(
    network: Network, examples: Sequence[Example], tokenizer: Tokenizer, heads: Heads
) -> None:
    """Log how often the top label is among the row's own, by head and language."""
    rows, logits = predict(network, examples, tokenizer)
    for head in heads:
        hits = defaultdict(list)
        for (_, example), best in zip(rows, logits[head].argmax(1).tolist(), strict=True):
            if head in example.labels:
                hits[example.language].append(heads[head][best] in example.labels[head])
        if hits:
            log.info(
                "%s: %s", head, {k: round(sum(v) / len(v), 3) for k, v in sorted(hits.items())}
            )
