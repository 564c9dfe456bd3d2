"""A small network over the encoder's vector and a bag of the text's tokens."""

from collections.abc import Sequence

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from feedtint.encoder.runtime import VECTOR
from recipes.encoder.batches import Heads
from recipes.encoder.graph import CONTRIB, Graph, sample_inputs

HIDDEN, BAG = 512, 48
BAG_STEP = 0.35
"""The bag's table is rounded to this share of its spread, so that it compresses well."""


class Network(nn.Module):
    def __init__(self, tokens: int, heads: Heads) -> None:
        super().__init__()
        self.bag = nn.EmbeddingBag(tokens, BAG, mode="mean", sparse=True)
        nn.init.zeros_(self.bag.weight)
        self.hidden = nn.Linear(VECTOR + BAG, HIDDEN)
        self.heads = nn.ModuleDict({name: nn.Linear(HIDDEN, len(x)) for name, x in heads.items()})

    def forward(self, vector: Tensor, ids: Tensor, offsets: Tensor) -> dict[str, Tensor]:
        x = torch.cat([vector, self.bag(ids, offsets)], 1)
        x = functional.gelu(self.hidden(functional.dropout(x, 0.1, self.training)))
        x = functional.dropout(x, 0.2, self.training)
        return {name: head(x) for name, head in self.heads.items()}

    @torch.no_grad()
    def graph(self, sample: Sequence[Tensor]) -> onnx.ModelProto:
        graph, table = Graph(sample_inputs(self, [sample])), self.bag.weight
        step = BAG_STEP * table[sample[1]].std()
        rows = graph.rows(table, "ids", step.expand(len(table), 1))
        bag = graph.op("GlobalAveragePool", graph.op("Transpose", rows, perm=[0, 2, 1]))
        x = graph.op("Concat", "vector", graph.op("Flatten", bag), axis=1)
        x = graph.op("Gelu", *graph.linear(x, self.hidden), domain=CONTRIB)
        for name, head in self.heads.items():
            scores = graph.op("Softmax", *graph.linear(x, head))
            graph.output(name, scores, ["texts", head.out_features])
        return graph.model(ids=["texts", "tokens"], vector=["texts", VECTOR])
