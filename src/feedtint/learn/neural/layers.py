"""The recurrent networks: word vectors, one of three readers, and a linear head."""

import torch
from torch import Tensor, nn

from feedtint.learn.neural.export import Rows

UNKNOWN = 0
WORD_DROPOUT = 0.1


class WordVectors(nn.Module):
    """A learnt map of the starting vectors, plus a learnt change for the first `own` words.

    The map also moves the words that training never saw, so they stay comparable with the rest.
    """

    start: Tensor

    def __init__(self, start: Tensor, own: int, width: int) -> None:
        super().__init__()
        self.register_buffer("start", start)
        self.map = nn.Linear(start.shape[1], width, bias=False)
        self.own = nn.Embedding(own + 1, width, padding_idx=own)
        nn.init.zeros_(self.own.weight)

    def forward(self, ids: Tensor) -> Tensor:
        if self.training:
            ids = ids.masked_fill(torch.rand(ids.shape, device=ids.device) < WORD_DROPOUT, UNKNOWN)
        changes = self.own(ids.clamp(max=self.own.num_embeddings - 1))
        vectors: Tensor = self.map(self.start[ids]) + changes
        return vectors


class LastState(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.cells, self.width = nn.RNN(width, hidden, batch_first=True), hidden
        # A state that starts by passing on unchanged remembers more than the last few words.
        self.cells.get_parameter("weight_hh_l0").data = 0.9 * torch.eye(hidden)
        self.cells.get_parameter("weight_ih_l0").data *= 0.2

    def forward(self, x: Tensor) -> tuple[Tensor]:
        return (self.cells(x)[0][:, -1],)


class Attention(nn.Module):
    """Gives each word's weight too."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.cells = nn.GRU(width, hidden // 2, batch_first=True, bidirectional=True)
        self.width = 2 * self.cells.hidden_size
        self.score = nn.Sequential(nn.Linear(self.width, hidden), nn.Tanh(), nn.Linear(hidden, 1))

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        states = self.cells(x)[0]
        weights = self.score(states).softmax(1)
        return (weights * states).sum(1), weights


class BothWays(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.cells = nn.LSTM(width, hidden // 2, batch_first=True, bidirectional=True)
        self.width = 2 * self.cells.hidden_size

    def forward(self, x: Tensor) -> tuple[Tensor]:
        return (self.cells(x)[0].max(1).values,)


Reader = LastState | Attention | BothWays


class Network(nn.Module):
    def __init__(self, vectors: WordVectors, reader: Reader, classes: int, dropout: float) -> None:
        super().__init__()
        self.vectors: WordVectors | Rows = vectors
        self.reader, self.dropout = reader, nn.Dropout(dropout)
        self.head = nn.Linear(reader.width, classes)

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        summary, *weights = self.reader(self.dropout(self.vectors(ids)))
        return self.head(self.dropout(summary)), *weights

    @torch.no_grad()
    def settle(self) -> None:
        """Once trained, each word needs only its one vector."""
        if isinstance(self.vectors, WordVectors):
            self.vectors = Rows(self.vectors(torch.arange(len(self.vectors.start))))
