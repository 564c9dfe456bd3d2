"""The encoder in torch. A batch holds texts of one length, so there is no padding or mask."""

from collections.abc import Mapping
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from feedtint.encoder.tokenizer import WINDOW
from recipes.encoder.vocabulary import GLOSS_TOKENS, Vocabulary

WIDTH = 384
HEAD_WIDTH = 32
EPSILON = 1e-12
PAIR_BUCKETS = 1_000_003
PAIR_STRIDE = 611_953


@dataclass(frozen=True)
class Shape:
    layers: int
    heads: int
    hidden: int


class Embedding(nn.Module):
    parts: Tensor
    shares: Tensor

    def __init__(self, vocabulary: Vocabulary, window: int = WINDOW) -> None:
        super().__init__()
        size = len(vocabulary.scripts)
        self.own = nn.Parameter(torch.zeros(size, WIDTH))
        self.script = nn.Parameter(torch.zeros(3, WIDTH))
        self.position = nn.Parameter(torch.zeros(window + 2, WIDTH))
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.dropout = 0.0
        self.tie(vocabulary)

    def tie(self, vocabulary: Vocabulary) -> None:
        """Write each token as a weighted sum of rows of `own`."""
        mixes: list[dict[int, float]] = []
        for token, gloss in enumerate(vocabulary.glosses):
            mix = {token: 1.0}
            for part in gloss:
                for row, share in mixes[part].items():
                    # A plain mean of several vectors would be shorter than a word's.
                    mix[row] = mix.get(row, 0) + share / len(gloss) ** 0.7
            mixes.append(mix)
        size = 2 * GLOSS_TOKENS
        rows = [[*mix.items(), *[(0, 0.0)] * size][:size] for mix in mixes]
        self.register_buffer("parts", torch.tensor([[p for p, _ in r] for r in rows]), False)
        self.register_buffer("shares", torch.tensor([[s for _, s in r] for r in rows]), False)
        self.register_buffer("scripts", torch.tensor(vocabulary.scripts), False)

    def vectors(self, ids: Tensor) -> Tensor:
        unique, inverse = ids.unique(return_inverse=True)
        shares = self.shares[unique]
        used = shares > 0
        sizes = used.sum(1)
        summed = functional.embedding_bag(
            self.parts[unique][used], self.own, sizes.cumsum(0) - sizes,
            mode="sum", sparse=True, per_sample_weights=shares[used],
        )  # fmt: skip
        return functional.embedding(inverse, summed + self.script[self.scripts[unique]])

    def forward(self, ids: Tensor, added: Tensor | float = 0.0) -> Tensor:
        x = self.norm(self.vectors(ids) + added + self.position[: ids.shape[1]])
        return functional.dropout(x, self.dropout, self.training)


class Layer(nn.Module):
    def __init__(self, heads: int, hidden: int) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * heads * HEAD_WIDTH)
        self.mix = nn.Linear(heads * HEAD_WIDTH, WIDTH)
        self.mix_norm = nn.LayerNorm(WIDTH, EPSILON)
        self.up = nn.Linear(WIDTH, hidden)
        self.down = nn.Linear(hidden, WIDTH)
        self.down_norm = nn.LayerNorm(WIDTH, EPSILON)

    def attend(self, x: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(2, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        weights = (query @ key.transpose(2, 3) * HEAD_WIDTH**-0.5).softmax(3)
        return (weights @ value).transpose(1, 2).flatten(2)

    def expand(self, x: Tensor) -> Tensor:
        return functional.gelu(self.up(x))

    def forward(self, x: Tensor) -> Tensor:
        x = self.mix_norm(x + self.mix(self.attend(x)))
        return self.down_norm(x + self.down(self.expand(x)))


def ngram_rows(ids: Tensor) -> Tensor:
    """Each pair's and each token's row in a table of `Network.ngrams`."""
    pairs = (ids[:, :-1] * PAIR_STRIDE + ids[:, 1:]) % PAIR_BUCKETS
    return torch.cat([pairs, ids + PAIR_BUCKETS], 1)


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, shape: Shape, heads: Mapping[str, int]) -> None:
        super().__init__()
        self.embedding = Embedding(vocabulary)
        self.layers = nn.Sequential(
            *(Layer(shape.heads, shape.hidden) for _ in range(shape.layers))
        )
        self.heads = nn.ModuleDict({name: nn.Linear(2 * WIDTH, n) for name, n in heads.items()})
        # Tables added to some heads' logits. They are fitted after training, by `ngrams.blend`.
        self.ngrams: dict[str, Tensor] = {}

    def pool(self, ids: Tensor) -> Tensor:
        """The maximum lets one late word of harm count as much in a long text as in a short."""
        x = self.layers(self.embedding(ids))
        return torch.cat([x.mean(1), x.amax(1) / 2], 1)

    def forward(self, ids: Tensor) -> dict[str, Tensor]:
        pooled = self.pool(ids)
        logits = {name: head(pooled) for name, head in self.heads.items()}
        for name, table in self.ngrams.items():
            logits[name] = logits[name] + table[ngram_rows(ids)].sum(1)
        return logits
