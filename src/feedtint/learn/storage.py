"""Writes and reads a method's files: JSON and plain arrays, never a pickle."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from feedtint.formats.writer import storable
from feedtint.learn.methods import method_named
from feedtint.learn.methods.base import Method
from feedtint.learn.settings import changed


def write_json(path: Path, value: object) -> None:
    """With no line ending, which git on Windows would change."""
    path.write_bytes(storable(json.dumps(value, ensure_ascii=False, default=vars)).encode())


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_arrays(path: Path, **arrays: Any) -> None:
    """Write numeric arrays to a .npz file."""
    if any(np.asarray(array).dtype.hasobject for array in arrays.values()):
        raise TypeError(f"{path.name}: an array of objects would be pickled")
    np.savez(path, **arrays)


def read_arrays(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def save_method(name: str, method: Method[Any], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    card = {"name": name, "settings": vars(method.settings), "temperature": method.temperature}
    write_json(folder / "method.json", card | {"history": method.history})
    method.save(folder)


def load_method(folder: Path, classes: int, threads: int | None) -> Method[Any]:
    card = read_json(folder / "method.json")
    kind = method_named(card["name"])
    method = kind(changed(kind.DEFAULTS, card["settings"]), classes, threads=threads)
    method.temperature, method.history = float(card["temperature"]), card["history"]
    method.load(folder)
    return method
