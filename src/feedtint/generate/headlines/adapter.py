"""Merges the shipped low-rank adapter into flan-t5-small. recipes/headlines makes the adapter."""

import hashlib
import io
from importlib.resources import files
from typing import Any

import numpy as np

from feedtint.generate.models import Change

FORMAT = 1


def change() -> Change:
    stored = files(__package__).joinpath("adapter.npz").read_bytes()
    return Change(hashlib.sha256(stored).hexdigest(), lambda model: merge(model, stored))


def signature(model: Any) -> Any:
    """A few weights, which tell one model from another."""
    return model.decoder.block[0].layer[0].SelfAttention.v.weight.data.flatten()[:16].cpu().numpy()


def merge(model: Any, stored: bytes) -> None:
    """Any other model is left as it is, since the adapter would only damage it."""
    arrays = np.load(io.BytesIO(stored), allow_pickle=False)
    if arrays["format"] != FORMAT or not np.allclose(signature(model), arrays["base"], rtol=0.02):
        return
    levels, start = arrays["levels"].astype(np.float32), 0
    for name, scales in zip(arrays["names"], arrays["scales"], strict=True):
        weight = model.get_submodule(name.decode()).weight.data
        rank, (outputs, inputs) = len(scales), weight.shape
        down, up, _ = np.split(levels[start:], [rank * inputs, rank * (inputs + outputs)])
        weight += weight.new_tensor(up.reshape(rank, -1).T * scales @ down.reshape(rank, -1))
        start += rank * (inputs + outputs)
