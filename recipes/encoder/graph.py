"""Writes the network as an int8 ONNX graph.

Every activation scale is fixed here, from sample texts. A scale taken from the batch at run time
would make one text's result depend on its neighbours.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from feedtint.encoder.tokenizer import WINDOW
from recipes.encoder.network import (
    EPSILON,
    HEAD_WIDTH,
    PAIR_BUCKETS,
    PAIR_STRIDE,
    WIDTH,
    Embedding,
    Layer,
    Network,
)

# AVX2 adds pairs of 8-bit products in 16 bits. With 7-bit weights that cannot overflow.
WEIGHT_LIMIT = 63
CONTRIB = "com.microsoft"


class Graph:
    def __init__(self, samples: dict[nn.Module, Tensor], limit: int = WEIGHT_LIMIT) -> None:
        self.samples = samples
        self.limit = limit
        self.outputs: list[onnx.ValueInfoProto] = []
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Add a node. An input is the name of another's output, or a constant."""
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        output = f"{kind}{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def output(self, name: str, x: str, shape: Sequence[int | str]) -> None:
        self.nodes.append(helper.make_node("Identity", [x], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, shape))

    def model(self, **inputs: Sequence[int | str]) -> onnx.ModelProto:
        """`inputs` are shapes by name. All but `vector` hold whole numbers."""
        kinds = {x: TensorProto.FLOAT if x == "vector" else TensorProto.INT64 for x in inputs}
        typed = [helper.make_tensor_value_info(x, kinds[x], shape) for x, shape in inputs.items()]
        return helper.make_model(
            helper.make_graph(self.nodes, "feedtint", typed, self.outputs, self.constants),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)],
            ir_version=8,
        )

    def rows(self, table: Tensor, ids: str, scales: Tensor | None = None) -> str:
        """Look up rows kept as int8, each with its own scale."""
        finest = table.abs().amax(1, keepdim=True).clamp(min=1e-6) / 127
        scales = finest if scales is None else scales.maximum(finest)
        rows = self.op("Gather", (table / scales).round().to(torch.int8), ids)
        rows = self.op("Cast", rows, to=TensorProto.FLOAT)
        return self.op("Mul", rows, self.op("Gather", scales, ids))

    def placed(self, x: str, embedding: Embedding) -> str:
        length = self.op("Shape", "ids", start=1)
        positions = self.op("Slice", embedding.position, [0], length, [0])
        return self.norm(self.op("Add", x, positions), embedding.norm)

    def norm(self, x: str, norm: nn.LayerNorm) -> str:
        return self.op("LayerNormalization", x, norm.weight, norm.bias, epsilon=EPSILON)

    def linear(self, x: str, linear: nn.Linear, parts: int = 1, smooth: bool = True) -> list[str]:
        """Smoothing moves the few huge channels' range into the weights (SmoothQuant)."""
        sample, weight = self.samples[linear], linear.weight
        if smooth:
            spread = (sample.abs().amax(0) / weight.abs().amax(0)).sqrt().clamp(min=1e-3)
            x, sample, weight = self.op("Mul", x, 1 / spread), sample / spread, weight * spread
        scale, zero = _activation_scale(sample)
        x = self.op("QuantizeLinear", x, scale, zero)
        rounded, scales = _round_with_feedback(weight, sample, self.limit)
        bias = linear.bias + (weight - rounded * scales[:, None]) @ sample.mean(0)
        return [
            self.op(
                "MatMulIntegerToFloat", x, w.T.to(torch.int8), scale, s, zero, "", b, domain=CONTRIB
            )
            for w, s, b in zip(
                rounded.chunk(parts), scales.chunk(parts), bias.chunk(parts), strict=True
            )
        ]

    def layer(self, x: str, layer: Layer) -> str:
        heads = layer.mix.in_features // HEAD_WIDTH
        qkv = self.linear(x, layer.qkv, parts=3)
        attended = self.op("MultiHeadAttention", *qkv, num_heads=heads, domain=CONTRIB)
        [mixed] = self.linear(attended, layer.mix, smooth=False)
        x = self.norm(self.op("Add", x, mixed), layer.mix_norm)
        expanded = self.op("Gelu", *self.linear(x, layer.up), domain=CONTRIB)
        return self.norm(self.op("Add", x, *self.linear(expanded, layer.down)), layer.down_norm)

    def ngrams(self, table: Tensor) -> str:
        """As `network.ngram_rows`. Whole numbers add up alike in any order."""
        first = self.op("Mul", self.op("Slice", "ids", [0], [-1], [1]), PAIR_STRIDE)
        second = self.op("Slice", "ids", [1], [WINDOW + 2], [1])
        pairs = self.op("Mod", self.op("Add", first, second), PAIR_BUCKETS)
        rows = self.op("Concat", pairs, self.op("Add", "ids", PAIR_BUCKETS), axis=1)
        scale = table.abs().max() / 127
        found = self.op("Gather", (table / scale).round().to(torch.int8), rows)
        total = self.op("ReduceSum", self.op("Cast", found, to=TensorProto.FLOAT), [1], keepdims=0)
        return self.op("Mul", total, scale)

    def _constant(self, value: Any) -> str:
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name


@torch.no_grad()
def build(network: Network, batches: Sequence[Tensor]) -> onnx.ModelProto:
    """The graph takes `ids` (texts by tokens, no padding) and gives each head's probabilities."""
    graph = Graph(sample_inputs(network, [(ids,) for ids in batches]))
    embedding = network.embedding
    table = embedding.vectors(torch.arange(len(embedding.own)))
    x = graph.placed(graph.rows(table, "ids"), embedding)
    for layer in network.layers:
        x = graph.layer(x, layer)
    # Pooling operators add in one order whatever the batch size; ReduceMean does not.
    x = graph.op("Transpose", x, perm=[0, 2, 1])
    largest = graph.op("Mul", graph.op("GlobalMaxPool", x), np.float32(0.5))
    pooled = graph.op(
        "Flatten", graph.op("Concat", graph.op("GlobalAveragePool", x), largest, axis=1)
    )
    for name, head in network.heads.items():
        [logits] = graph.linear(pooled, head)
        if name in network.ngrams:
            logits = graph.op("Add", logits, graph.ngrams(network.ngrams[name]))
        graph.output(name, graph.op("Softmax", logits), ["texts", head.out_features])
    graph.output("vector", pooled, ["texts", 2 * WIDTH])
    return graph.model(ids=["texts", "tokens"])


def sample_inputs(
    network: nn.Module, batches: Sequence[Sequence[Tensor]]
) -> dict[nn.Module, Tensor]:
    """What each linear layer is given, when the network is called on each batch."""
    seen = defaultdict(list)
    hooks = [
        module.register_forward_pre_hook(lambda m, x: seen[m].append(x[0].flatten(0, -2)))
        for module in network.modules()
        if isinstance(module, nn.Linear)
    ]
    for arguments in batches:
        network(*arguments)
    for hook in hooks:
        hook.remove()
    return {module: torch.cat(rows) for module, rows in seen.items()}


def _activation_scale(sample: Tensor) -> tuple[np.float32, np.uint8]:
    low, high = min(sample.min().item(), 0), max(sample.max().item(), 0)
    scale = (high - low) / 255
    return np.float32(scale), np.uint8(round(-low / scale))


def _round_with_feedback(weight: Tensor, sample: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    """Round column by column, letting later columns make up each error (GPTQ)."""
    scales = weight.abs().amax(1).clamp(min=1e-8) / limit
    covariance = sample.T.cov().double()
    covariance += 0.02 * covariance.diagonal().mean() * torch.eye(len(covariance))
    factor = torch.linalg.cholesky(torch.linalg.inv(covariance), upper=True).float()
    columns = (weight / scales[:, None]).T.contiguous()
    for index, column in enumerate(columns):
        error = column - column.round().clamp(-limit, limit)
        columns[index:] -= torch.outer(factor[index, index:] / factor[index, index], error)
    return columns.T.round(), scales
