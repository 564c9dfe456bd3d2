"""The shipped encoder in torch. It ships only as an int8 graph, so its weights are read back."""

import json
from collections.abc import Iterator
from typing import NamedTuple

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from feedtint.encoder.session import WEIGHTS
from feedtint.learn.neural.export import Rows

HEAD_WIDTH = 32
EPSILON = 1e-12
DROPOUT = 0.1


class _Weights(NamedTuple):
    """Each kind of part, in the order in which the graph uses them."""

    tables: list[Tensor]
    norms: Iterator[nn.LayerNorm]
    linears: Iterator[nn.Linear]
    layers: int


class _Layer(nn.Module):
    def __init__(self, weights: _Weights) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix, self.up, self.down = (
            next(weights.linears) for _ in range(6)
        )
        self.mix_norm, self.down_norm = next(weights.norms), next(weights.norms)
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, x: Tensor) -> Tensor:
        heads = self.mix.in_features // HEAD_WIDTH
        query, key, value = (
            part(x).view(len(x), -1, heads, HEAD_WIDTH).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attended = functional.scaled_dot_product_attention(query, key, value)
        x = self.mix_norm(x + self.dropout(self.mix(attended.transpose(1, 2).flatten(2))))
        out: Tensor = self.down_norm(x + self.dropout(self.down(functional.gelu(self.up(x)))))
        return out


class ShippedEncoder(nn.Module):
    """Gives the vectors of `Encoder.vectors`, but for the rounding of activations."""

    rate = 2e-4

    def __init__(self) -> None:
        super().__init__()
        weights = _read()
        rounded, scales, positions = weights.tables[:3]
        self.rows, self.positions = Rows(rounded * scales), nn.Parameter(positions)
        self.norm = nn.Sequential(next(weights.norms), nn.Dropout(DROPOUT))
        self.layers = nn.ModuleList(_Layer(weights) for _ in range(weights.layers))
        self.width = 2 * positions.shape[1]
        card = json.loads((WEIGHTS / "encoder.json").read_bytes())
        self.tokens = json.dumps(card["tokenizer"], ensure_ascii=False, separators=(",", ":"))

    def forward(self, ids: Tensor) -> Tensor:
        x = self.norm(self.rows(ids) + self.positions[: ids.shape[1]])
        for layer in self.layers:
            x = layer(x)
        return torch.cat([x.mean(1), x.amax(1) / 2], 1)


def _read() -> _Weights:
    graph = onnx.load(WEIGHTS / "encoder.onnx").graph
    constants = {x.name: torch.tensor(onnx.numpy_helper.to_array(x)) for x in graph.initializer}
    makers = {node.output[0]: node for node in graph.node}
    tables, norms, linears = [], [], []
    for node in graph.node:
        given = [constants[name] for name in node.input if name in constants]
        if node.op_type in ("Gather", "Slice"):
            tables.append(given[0])
        elif node.op_type == "LayerNormalization":
            norms.append(nn.LayerNorm(len(given[0]), EPSILON))
            norms[-1].load_state_dict({"weight": given[0], "bias": given[1]})
        elif node.op_type == "MatMulIntegerToFloat":
            rounded, _, scales, _, bias = given
            # Before most inputs are rounded, each of their channels is scaled.
            before = makers[makers[node.input[0]].input[0]]
            smoothing = constants[before.input[1]] if before.op_type == "Mul" else 1
            linears.append(nn.Linear(*rounded.shape))
            linears[-1].load_state_dict({"weight": (rounded * scales).T * smoothing, "bias": bias})
    layers = sum(node.op_type == "MultiHeadAttention" for node in graph.node)
    return _Weights(tables, iter(norms), iter(linears), layers)
