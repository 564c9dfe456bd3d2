"""A second judge of gravity and emotion: a linear model over single tokens and pairs of tokens.

It errs on other headlines than the encoder does, so their blend raises fewer false alarms for the
same share of tragedies caught, and finds the rare emotions more often.
"""

import random
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from feedtint.encoder.tokenizer import Tokenizer
from recipes.encoder.batches import Batch, Heads, batched, columns_of, inputs, targets
from recipes.encoder.corpus import Example
from recipes.encoder.network import PAIR_BUCKETS, Embedding, Network, ngram_rows

SHARES = {"gravity": 0.4, "reader_emotion": 0.35}
PENALTY = 0.7


@torch.no_grad()
def blend(
    network: Network, head: str, rows: Sequence[Example], tokenizer: Tokenizer, heads: Heads
) -> None:
    """Fit the linear model, and give it its share of the network's head."""
    batches = batched(rows, tokenizer, len(rows), random.Random(0))
    columns = columns_of({head: heads[head]})
    wanted = torch.cat([targets(batch, columns)[head] for batch in batches])
    network.ngrams[head] = SHARES[head] * _fit(network.embedding, batches, wanted)
    for parameter in network.heads[head].parameters():
        parameter *= 1 - SHARES[head]


def _fit(embedding: Embedding, batches: Sequence[Batch], wanted: Tensor) -> Tensor:
    features = [ngram_rows(inputs(batch)) for batch in batches]
    weights = torch.zeros(PAIR_BUCKETS + len(embedding.own), wanted.shape[1], requires_grad=True)

    def table() -> Tensor:
        """Tokens are tied to their glosses here too."""
        pairs, own = weights[:PAIR_BUCKETS], weights[PAIR_BUCKETS:]
        return torch.cat([pairs, (own[embedding.parts] * embedding.shares[..., None]).sum(1)])

    flat = torch.cat([one.flatten() for one in features])
    owners = torch.arange(len(wanted)).repeat_interleave(
        torch.cat([torch.full((len(one),), one.shape[1]) for one in features])
    )
    optimizer = torch.optim.LBFGS(
        [weights], max_iter=120, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> Tensor:
        optimizer.zero_grad()
        logits = torch.zeros_like(wanted).index_add(0, owners, table().index_select(0, flat))
        value = functional.cross_entropy(logits, wanted, reduction="sum")
        value = value + PENALTY * weights.square().sum()
        value.backward()
        return value

    optimizer.step(loss)
    return table()
