"""Turns a trained network into an ONNX graph that reads one window."""

import logging
import random
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from feedtint.errors import FeedtintError
from feedtint.learn.neural.graph import Graph

SAMPLES = 48
GREATEST_SHIFT = 0.04
"""How much of a text's probability may move to other labels, on average."""
_UNFIT = "the trained network cannot be kept as ONNX"


class Rows(nn.Module):
    """A table that does not learn, kept as int8 with a scale for each row."""

    rounded: Tensor
    scales: Tensor

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        self.register_buffer("scales", table.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127)
        self.register_buffer("rounded", (table / self.scales).round_().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.rounded[ids].float() * self.scales[ids]


def exported(network: nn.Module, windows: Sequence[Sequence[int]], int8: Sequence[str]) -> Graph:
    """`int8` names the operators to round to a quarter of the size, if the answers hold.

    Some encoders cannot bear the rounding, and the trace of some holds for one length alone.
    """
    samples = sorted(random.Random(0).sample(windows, min(SAMPLES, len(windows))), key=len)
    with TemporaryDirectory() as folder, _quiet(), torch.no_grad():
        wanted = torch.cat([network(torch.tensor([ids]))[0] for ids in samples]).softmax(1)
        full, small = Path(folder, "full.onnx"), Path(folder, "small.onnx")
        try:
            # The newer exporter needs a further package, and takes many times as long.
            torch.onnx.export(
                network, (torch.tensor([samples[-1]]),), str(full), dynamo=False, opset_version=17,
                input_names=["ids"], dynamic_axes={"ids": {1: "tokens"}},
            )  # fmt: skip
            if int8:
                # AVX2 adds pairs of 8-bit products in 16 bits. 7-bit weights cannot overflow that.
                quantize_dynamic(full, small, list(int8), per_channel=True, reduce_range=True)
            for path in [small, full] if int8 else [full]:
                graph = Graph(path.read_bytes())
                found = torch.cat([torch.tensor(graph(ids)[0]) for ids in samples]).softmax(1)
                if (found - wanted).abs().sum(1).mean() / 2 < GREATEST_SHIFT:
                    return graph
        except (OSError, MemoryError):
            raise
        except Exception as error:
            reason = str(error).strip().partition("\n")[0]
            raise FeedtintError(f"{_UNFIT} ({reason}); choose another encoder") from error
    raise FeedtintError(f"{_UNFIT} (its answers change); choose another encoder")


@contextmanager
def _quiet() -> Iterator[None]:
    """The quantiser gives advice to the root logger, and would set it up if it had no handler."""
    handler = logging.NullHandler()
    logging.root.addHandler(handler)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.root.removeHandler(handler)
