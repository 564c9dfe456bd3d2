"""Starts the network from the base model, cut to under half its arithmetic.

Each layer keeps the attention heads and hidden units that the others can least stand in for,
and its output matrices are refitted by least squares to give what the whole model gave.
"""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from recipes.encoder.network import HEAD_WIDTH, Layer, Network

BASE_HEADS, BASE_HIDDEN = 12, 1536
BASE_NAMES = {
    "mix": "attention.output.dense",
    "mix_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "down_norm": "output.LayerNorm",
}


@torch.no_grad()
def start(
    network: Network,
    base: Mapping[str, Tensor],
    base_ids: Sequence[int],
    batches: Sequence[Tensor],
) -> None:
    embedding = network.embedding
    embedding.own[: len(base_ids)] = base["embeddings.word_embeddings.weight"][base_ids]
    embedding.position[:] = (
        base["embeddings.position_embeddings.weight"][: len(embedding.position)]
        + base["embeddings.token_type_embeddings.weight"][0]
    )
    embedding.norm.load_state_dict(
        {k: base[f"embeddings.LayerNorm.{k}"] for k in ("weight", "bias")}
    )
    whole = cut = [embedding(ids) for ids in batches]
    for index, layer in enumerate(network.layers):
        source = _base_layer(base, index)
        mixed = [x + source.mix(source.attend(x)) for x in whole]
        summed = [x + source.down(source.expand(x)) for x in map(source.mix_norm, mixed)]
        whole = [source.down_norm(x) for x in summed]
        layer.mix_norm, layer.down_norm = source.mix_norm, source.down_norm

        inputs = _rows([source.attend(x) for x in cut])
        units = _refit(layer.mix, inputs, _rows(mixed) - _rows(cut), HEAD_WIDTH)
        _copy(layer.qkv, source.qkv, torch.cat([units + n * inputs.shape[1] for n in range(3)]))
        cut = [layer.mix_norm(x + layer.mix(layer.attend(x))) for x in cut]

        inputs = _rows([source.expand(x) for x in cut])
        _copy(layer.up, source.up, _refit(layer.down, inputs, _rows(summed) - _rows(cut), 1))
        cut = [layer.down_norm(x + layer.down(layer.expand(x))) for x in cut]


def _base_layer(base: Mapping[str, Tensor], index: int) -> Layer:
    prefix = f"encoder.layer.{index}"
    state = {}
    for kind in ("weight", "bias"):
        parts = [base[f"{prefix}.attention.self.{n}.{kind}"] for n in ("query", "key", "value")]
        state[f"qkv.{kind}"] = torch.cat(parts)
        state |= {f"{a}.{kind}": base[f"{prefix}.{b}.{kind}"] for a, b in BASE_NAMES.items()}
    layer = Layer(BASE_HEADS, BASE_HIDDEN)
    layer.load_state_dict(state)
    return layer


def _rows(batches: Sequence[Tensor]) -> Tensor:
    return torch.cat([batch.flatten(0, 1) for batch in batches])


def _copy(target: nn.Linear, source: nn.Linear, units: Tensor) -> None:
    target.weight[:], target.bias[:] = source.weight[units], source.bias[units]


def _refit(linear: nn.Linear, inputs: Tensor, wanted: Tensor, group: int) -> Tensor:
    """Fit `linear` on as many of the inputs as it has room for, and return which they are."""
    centred = inputs - inputs.mean(0)
    gram, cross = (centred.T @ centred).double(), (centred.T @ wanted).double()
    gram += 0.01 * gram.diagonal().mean() * torch.eye(len(gram))
    groups = torch.arange(inputs.shape[1]).view(-1, group)
    while True:
        units = groups.flatten()
        inverse = torch.linalg.inv(gram[units][:, units])
        weight = inverse @ cross[units]
        extra = len(groups) - linear.in_features // group
        if not extra:
            break
        loss = (weight.square().sum(1) / inverse.diagonal()).view(-1, group).sum(1)
        groups = groups[loss.argsort()[min(extra, max(1, 64 // group**2)) :].sort().values]
    linear.weight[:] = weight.T
    linear.bias[:] = wanted.mean(0) - inputs.mean(0)[units] @ linear.weight.T
    return units
