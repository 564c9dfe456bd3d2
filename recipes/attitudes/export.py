"""Writes the attitude model as an int8 ONNX graph, small enough to ship beside the encoder."""

from collections.abc import Mapping, Sequence

import onnx
import torch
from onnx import TensorProto
from torch import Tensor

from recipes.attitudes.network import Network
from recipes.attitudes.unigrams import SHARES
from recipes.encoder.graph import Graph, sample_inputs
from recipes.encoder.vocabulary import Vocabulary

# Coarser than int8 allows, because the wheel is compressed and has a limit on its size.
WEIGHT_LIMIT = 31
TOKEN_STEP = 0.55
"""A token's numbers are rounded to this share of their spread; a common token's, much finer."""
COMMON_STEP = 0.08
LEAST_OFFSET = 0.08
"""A glossed token's own offset is dropped where its spread is under this share of a word's."""


@torch.no_grad()
def build(
    network: Network,
    vocabulary: Vocabulary,
    batches: Sequence[tuple[Tensor, Tensor]],
    unigrams: Mapping[str, Tensor],
) -> onnx.ModelProto:
    """The graph takes `ids` and `marks` (texts by tokens), and gives logits for every token."""
    graph = Graph(sample_inputs(network, batches), WEIGHT_LIMIT)
    embedding = network.embedding
    own, based = embedding.own, len(vocabulary.base_ids)
    spread = own[:based].std()
    kept = own.std(1) >= LEAST_OFFSET * spread
    steps = torch.full((len(own), 1), TOKEN_STEP * spread)
    steps[based:] /= 3
    seen = torch.bincount(torch.cat([ids.flatten() for ids, _ in batches]), minlength=len(own))
    steps[seen >= 3] = COMMON_STEP * spread

    # As `Embedding.vectors`, with the dropped rows left out of the table.
    shares = embedding.shares * kept[embedding.parts]
    shares, order = (one[:, :5] for one in shares.sort(dim=1, descending=True, stable=True))
    parts = (kept.cumsum(0) - 1)[embedding.parts.gather(1, order)] * (shares > 0)
    rows = graph.rows(own[kept], graph.op("Gather", parts.int(), "ids"), steps[kept])
    weights = graph.op(
        "Cast", graph.op("Gather", shares[:, None].half(), "ids"), to=TensorProto.FLOAT
    )
    x = graph.op("Squeeze", graph.op("MatMul", weights, rows), [2])
    scripts = graph.op("Gather", embedding.scripts.int(), "ids")
    x = graph.op("Add", x, graph.op("Gather", embedding.script, scripts))
    x = graph.placed(graph.op("Add", x, graph.op("Gather", embedding.marks, "marks")), embedding)
    for layer in network.layers:
        x = graph.layer(x, layer)
    for name, head in network.heads.items():
        [logits] = graph.linear(x, head)
        if name in unigrams:
            # The runtime takes the mean over tokens, where the table wants a sum over the root.
            table, share = unigrams[name], SHARES[name]
            step = table.abs().max() / 60
            rows = graph.op("Gather", (table / step).round().to(torch.int8), "ids")
            length = graph.op("Cast", graph.op("Shape", "ids", start=1), to=TensorProto.FLOAT)
            scale = graph.op("Mul", graph.op("Sqrt", length), share * step)
            added = graph.op("Mul", graph.op("Cast", rows, to=TensorProto.FLOAT), scale)
            logits = graph.op("Add", graph.op("Mul", logits, torch.tensor(1 - share)), added)
        graph.output(name, logits, ["texts", "tokens", head.out_features])
    return graph.model(ids=["texts", "tokens"], marks=["texts", "tokens"])
