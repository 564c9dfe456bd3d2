"""Low-rank updates to T5's linear layers, and their stored form."""

from pathlib import Path

import numpy as np
import torch
from torch import nn

from feedtint.generate.headlines import adapter

RANK = 4
LEVELS = 15
"""Either side of zero. So few distinct bytes compress to about half."""
FROZEN = ("lm_head", *(f"encoder.block.{number}." for number in range(4)))
"""With the lower encoder left alone, the backward pass is a third shorter."""


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(torch.randn(RANK, base.in_features) / base.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(base.out_features, RANK))
        # T5's layers differ a hundredfold in size, and each should move by the same share.
        self.scale = 8 * base.weight.std().item()

    @property
    def weight(self) -> torch.Tensor:
        """T5 reads this for its type."""
        return self.base.weight

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.base(inputs) + inputs @ self.down.T @ (self.scale * self.up.T)


def adapt(model: nn.Module) -> dict[str, Adapted]:
    model.requires_grad_(False)
    layers = {
        name: Adapted(module)
        for name, module in model.named_modules()
        if isinstance(module, nn.Linear) and not name.startswith(FROZEN)
    }
    for name, layer in layers.items():
        model.set_submodule(name, layer)
    return layers


def export(model: nn.Module, layers: dict[str, Adapted], path: Path) -> None:
    """Layer by layer, `levels` has the rows of `down` and then the columns of `up`."""
    levels, scales = [], []
    for layer in layers.values():
        halves = [layer.down.detach().cpu(), layer.up.detach().cpu().T]
        steps = [half.abs().amax(1).clamp(min=1e-12) / LEVELS for half in halves]
        levels += [(h / s[:, None]).round().flatten() for h, s in zip(halves, steps, strict=True)]
        scales.append(layer.scale * steps[0] * steps[1])
    np.savez_compressed(
        path,
        format=adapter.FORMAT,
        base=adapter.signature(model),
        names=np.array(list(layers), dtype="S"),
        levels=torch.cat(levels).to(torch.int8).numpy(),
        scales=torch.stack(scales).numpy(),
    )
