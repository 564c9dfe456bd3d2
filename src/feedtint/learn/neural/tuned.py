"""An encoder with a linear head, of which only the top layers learn."""

from torch import Tensor, nn

DROPOUT = 0.1


class Tuned(nn.Module):
    def __init__(self, encoder: nn.Module, width: int, classes: int, layers: int) -> None:
        """`encoder` maps ids to a vector of `width`. What is frozen needs no backward pass."""
        super().__init__()
        self.encoder = encoder.requires_grad_(False)
        stacks = (part for part in encoder.modules() if isinstance(part, nn.ModuleList))
        for layer in list(max(stacks, key=len, default=[encoder]))[-layers:]:
            layer.requires_grad_(True)
        self.head = nn.Sequential(nn.Dropout(DROPOUT), nn.Linear(width, classes))

    def forward(self, ids: Tensor) -> tuple[Tensor]:
        return (self.head(self.encoder(ids)),)
