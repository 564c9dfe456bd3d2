"""The training loop. A batch holds windows of one length, so no network needs padding or a mask."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from feedtint.errors import FeedtintError

WARM_UP = 0.1
LONGEST_GRADIENT = 1.0
MOST_EPOCHS = 30


@dataclass(frozen=True)
class Window:
    ids: Sequence[int]
    label: int
    weight: float


@dataclass(frozen=True)
class Plan:
    epochs: int
    rate: float
    batch: int
    least_steps: int = 0
    """Few rows get further epochs, to make up this many steps."""


@contextmanager
def running(seed: int, threads: int | None) -> Iterator[None]:
    """Around building and training a network. The caller's own torch state is put back."""
    before = torch.get_num_threads()
    with torch.random.fork_rng(), torch.enable_grad():
        torch.manual_seed(seed)
        torch.set_num_threads(threads or before)
        try:
            yield
        finally:
            torch.set_num_threads(before)


def train(
    network: nn.Module, windows: Sequence[Window], validation: Sequence[Window], plan: Plan
) -> list[dict[str, float]]:
    """Return each epoch's figures. `network` maps ids to a tuple that starts with the logits."""
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    rng = random.Random(torch.initial_seed())
    each = len(_batches(windows, plan.batch, rng))
    epochs = max(plan.epochs, min(math.ceil(plan.least_steps / each), MOST_EPOCHS))
    learning = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(learning, plan.rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: _pace(step, epochs * each))
    whole = sum(window.weight for window in windows)
    history = []
    for epoch in range(1, epochs + 1):
        network.train()
        batches, total = _batches(windows, plan.batch, rng), 0.0
        for batch in tqdm(batches, f"epoch {epoch} of {epochs}", leave=False, disable=None):
            loss, _ = _measure(network, batch)
            # A sum, not a mean: a row of some rare length must count no more than the others.
            (loss * each / whole).backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(learning, LONGEST_GRADIENT)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            total += loss.item()
            if not math.isfinite(total):
                raise FeedtintError(f"training diverged at rate {plan.rate}; set a lower rate")
        network.eval()
        history.append({"epoch": epoch, "loss": total / whole} | _validated(network, validation))
    network.cpu()
    return history


def _measure(network: nn.Module, batch: Sequence[Window]) -> tuple[Tensor, Tensor]:
    """The weighted sums of the losses and of the right answers."""
    device = next(network.parameters()).device
    logits = network(torch.tensor([window.ids for window in batch], device=device))[0]
    labels = torch.tensor([window.label for window in batch], device=device)
    weights = logits.new_tensor([window.weight for window in batch])
    losses = functional.cross_entropy(logits, labels, reduction="none")
    return losses @ weights, weights[logits.argmax(1) == labels].sum()


@torch.no_grad()
def _validated(network: nn.Module, windows: Sequence[Window]) -> dict[str, float]:
    if not windows:
        return {}
    sums = [_measure(network, batch) for batch in _batches(windows, 32, random.Random(0))]
    loss, right = (torch.tensor(sums).sum(0) / sum(window.weight for window in windows)).tolist()
    return {"validation_loss": loss, "validation_accuracy": right}


def _batches(windows: Sequence[Window], size: int, rng: random.Random) -> list[list[Window]]:
    by_length = defaultdict(list)
    for window in rng.sample(windows, len(windows)):
        by_length[len(window.ids)].append(window)
    batches = []
    for alike in by_length.values():
        count = math.ceil(len(alike) / size)
        batches += [alike[start::count] for start in range(count)]
    rng.shuffle(batches)
    return batches


def _pace(step: int, steps: int) -> float:
    """The share of the full rate: it climbs at first, then falls to nothing."""
    return min((step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP), 1)
