"""The command line that the training recipes share."""

import argparse
import logging
from collections.abc import Sequence
from pathlib import Path

import torch

from feedtint.encoder.session import WEIGHTS


def arguments(name: str, description: str | None, stages: Sequence[str] = ()) -> argparse.Namespace:
    """Parse the arguments, make the work folder, start the log and seed torch."""
    parser = argparse.ArgumentParser(prog=f"python -m recipes.{name}", description=description)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--work", type=Path, default=Path("build", name), help="for checkpoints")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="(default: the package's)")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    if stages:
        parser.add_argument("--until", choices=stages, default=stages[-1], help="the last stage")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("recipes").setLevel(logging.INFO)
    torch.manual_seed(0)
    return given
