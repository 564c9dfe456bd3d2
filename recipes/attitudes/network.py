"""The attitude model in torch: the encoder's layers, with marks on its input and span heads."""

import torch
from torch import Tensor, nn

from feedtint.encoder.marking import PASSAGE
from recipes.attitudes.corpus import EMOTIONS, ORDINARY, SIDES
from recipes.encoder.corpus import GRAVITIES
from recipes.encoder.network import WIDTH, Embedding, Layer, Shape
from recipes.encoder.vocabulary import Vocabulary

SHAPE = Shape(layers=10, heads=12, hidden=768)
TEXT_HEADS = {
    "sentiment": list(SIDES.values()),
    "writer_emotion": list(EMOTIONS.values()),
    "post_gravity": list(GRAVITIES.values()),
}
SPAN_HEADS = {"attitude": list(SIDES.values()), "sense": ["name", ORDINARY]}


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.embedding = Embedding(vocabulary, PASSAGE)
        self.embedding.marks = nn.Parameter(torch.zeros(3, WIDTH))
        self.layers = nn.Sequential(
            *(Layer(SHAPE.heads, SHAPE.hidden) for _ in range(SHAPE.layers))
        )
        self.heads = nn.ModuleDict(
            {name: nn.Linear(WIDTH, len(x)) for name, x in (TEXT_HEADS | SPAN_HEADS).items()}
        )

    def forward(self, ids: Tensor, marks: Tensor) -> dict[str, Tensor]:
        """Each head's logits for every token. A text's or a span's are their mean."""
        x = self.layers(self.embedding(ids, self.embedding.marks[marks]))
        return {name: head(x) for name, head in self.heads.items()}
