"""Turns a trained network into an ONNX graph that reads one window."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn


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


def exported(network: nn.Module, sample: Sequence[int], int8: Sequence[str]) -> bytes:
    """`int8` names the operators whose weights are rounded to a quarter of the size."""
    with TemporaryDirectory() as folder, _quiet():
        path = Path(folder, "network.onnx")
        # The newer exporter needs a further package, and takes many times as long.
        torch.onnx.export(
            network, (torch.tensor([sample]),), str(path), dynamo=False, opset_version=17,
            input_names=["ids"], dynamic_axes={"ids": {1: "tokens"}},
        )  # fmt: skip
        if int8:
            # AVX2 adds pairs of 8-bit products in 16 bits. With 7-bit weights that cannot overflow.
            quantize_dynamic(path, path, list(int8), per_channel=True, reduce_range=True)
        return path.read_bytes()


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
