"""Remakes the shipped encoder. Run it again after an interruption, and it resumes."""

import argparse
import logging
from pathlib import Path

import torch

from feedtint.encoder.runtime import WEIGHTS
from recipes.encoder.export import calibrate, export
from recipes.encoder.ngrams import blend
from recipes.encoder.stages import STAGES, Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m recipes.encoder", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--work", type=Path, default=Path("build/encoder"), help="for checkpoints")
    parser.add_argument("--output", type=Path, default=WEIGHTS, help="(default: the package's)")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--until", choices=STAGES, default=list(STAGES)[-1], help="the last stage")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("recipes").setLevel(logging.INFO)
    torch.manual_seed(0)

    arguments.work.mkdir(parents=True, exist_ok=True)
    run = Run(arguments.data, arguments.work, arguments.device)
    network = run.until(arguments.until).cpu()
    tokenizer = run.tokens.tokenizer
    blend(network, "gravity", run.firsthand(), tokenizer, run.heads)
    # The written examples are tricks, whose emotions are unlike those of real news.
    real = [row for row in run.labelled + run.relabelled if not row.held_out]
    blend(network, "reader_emotion", real, tokenizer, run.heads)
    calibrate(network, [row for row in run.labelled if row.held_out], tokenizer, run.heads)
    export(
        network,
        run.labelled + run.written + run.unsupported,
        tokenizer,
        run.heads,
        arguments.output,
    )


if __name__ == "__main__":
    main()
