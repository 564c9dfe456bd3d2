"""A small network over the encoder's vector and a bag of the text's tokens."""

from collections.abc import Sequence

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes.encoder.batches import Heads
from recipes.encoder.graph import CONTRIB, Graph, sample_inputs
from recipes.encoder.network import WIDTH

VECTOR, HIDDEN, BAG = 2 * WIDTH, 512, 48
THEME_PENALTY, THEME_SHARE = 100.0, 0.8
BAG_STEP = 0.35
"""The bag's table is rounded to this share of its spread, so that it compresses well."""


class Network(nn.Module):
    def __init__(self, tokens: int, heads: Heads) -> None:
        super().__init__()
        self.bag = nn.EmbeddingBag(tokens, BAG, mode="mean", sparse=True)
        nn.init.zeros_(self.bag.weight)
        self.hidden = nn.Linear(VECTOR + BAG, HIDDEN)
        self.heads = nn.ModuleDict({name: nn.Linear(HIDDEN, len(x)) for name, x in heads.items()})
        # Few real rows teach the theme, and the hidden layer alone learns them by heart.
        self.theme = nn.Linear(VECTOR, 2)

    def forward(self, vector: Tensor, ids: Tensor, offsets: Tensor) -> dict[str, Tensor]:
        x = torch.cat([vector, self.bag(ids, offsets)], 1)
        x = functional.gelu(self.hidden(functional.dropout(x, 0.1, self.training)))
        x = functional.dropout(x, 0.2, self.training)
        return {name: head(x) for name, head in self.heads.items()} | {"theme": self.theme(vector)}

    def fit_theme(self, vectors: Tensor, wanted: Tensor) -> None:
        """Fit a linear second judge of mobile tech. Each row of `wanted` sums to its weight."""
        mean, spread = vectors.mean(0), vectors.std(0)
        scaled = (vectors - mean) / spread
        nn.init.zeros_(self.theme.weight)
        optimizer = torch.optim.LBFGS(
            self.theme.parameters(), max_iter=100, line_search_fn="strong_wolfe"
        )

        def loss() -> Tensor:
            optimizer.zero_grad()
            value = -(wanted * self.theme(scaled).log_softmax(1)).sum()
            value = value + THEME_PENALTY * self.theme.weight.square().sum()
            value.backward()
            return value

        optimizer.step(loss)
        with torch.no_grad():
            self.theme.weight /= spread
            self.theme.bias -= self.theme.weight @ mean
            for parameter in self.theme.parameters():
                parameter *= THEME_SHARE
            for parameter in self.heads["mobile_tech"].parameters():
                parameter *= 1 - THEME_SHARE

    @torch.no_grad()
    def graph(self, sample: Sequence[Tensor]) -> onnx.ModelProto:
        graph, table = Graph(sample_inputs(self, [sample])), self.bag.weight
        step = BAG_STEP * table[sample[1]].std()
        rows = graph.rows(table, "ids", step.expand(len(table), 1))
        bag = graph.op("GlobalAveragePool", graph.op("Transpose", rows, perm=[0, 2, 1]))
        x = graph.op("Concat", "vector", graph.op("Flatten", bag), axis=1)
        x = graph.op("Gelu", *graph.linear(x, self.hidden), domain=CONTRIB)
        for name, head in self.heads.items():
            [logits] = graph.linear(x, head)
            if name == "mobile_tech":
                logits = graph.op("Add", logits, *graph.linear("vector", self.theme))
            graph.output(name, graph.op("Softmax", logits), ["texts", head.out_features])
        return graph.model(ids=["texts", "tokens"], vector=["texts", VECTOR])
