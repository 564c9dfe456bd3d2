"""Turns a trained network into an ONNX graph that reads one window."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import nn


def exported(network: nn.Module, sample: Sequence[int], int8: Sequence[str]) -> bytes:
    """`int8` names the operators whose weights are rounded to a quarter of the size."""
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "network.onnx")
        # The newer exporter needs a further package, and unrolls recurrent layers to one length.
        torch.onnx.export(
            network, (torch.tensor([sample]),), path, dynamo=False, opset_version=17,
            input_names=["ids"], dynamic_axes={"ids": {1: "tokens"}},
        )  # fmt: skip
        if int8:
            # AVX2 adds pairs of 8-bit products in 16 bits. With 7-bit weights that cannot overflow.
            quantize_dynamic(path, path, list(int8), per_channel=True, reduce_range=True)
        return path.read_bytes()
