"""Loads an encoder from the Hugging Face hub, or from a folder in its layout."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
import transformers
from torch import Tensor, nn

from feedtint.errors import FeedtintError

WINDOW = 256


class HubEncoder(nn.Module):
    def __init__(self, name: str) -> None:
        """Only safetensors weights are read, and no code that comes with a model is run."""
        super().__init__()
        place = str(Path(name).expanduser()) if name.startswith("~") else name
        with _loading(name):
            model, report = transformers.AutoModel.from_pretrained(
                place, dtype=torch.float32, use_safetensors=True, trust_remote_code=False,
                output_loading_info=True,
            )  # fmt: skip
            tokenizer = transformers.AutoTokenizer.from_pretrained(place, trust_remote_code=False)
            # transformers makes up random weights and an empty vocabulary for those it cannot find.
            if missing := sorted(key for key in report["missing_keys"] if "pooler" not in key):
                raise ValueError(f"its weights lack {missing[0]}")
            if len(tokenizer) <= len(tokenizer.all_special_ids):
                raise ValueError("it has no tokenizer files")
            if not tokenizer.is_fast:
                raise ValueError("its tokenizer has no tokenizer.json form")
        self.model = model.get_encoder() if model.config.is_encoder_decoder else model
        self.width: int = model.config.hidden_size
        # Wider encoders need smaller steps: this is about 5e-5 for one of base size.
        self.rate = 0.04 / self.width
        # RoBERTa's positions start at 2.
        positions = getattr(model.config, "max_position_embeddings", WINDOW + 2) - 2
        tokenizer.backend_tokenizer.no_padding()
        tokenizer.backend_tokenizer.enable_truncation(min(WINDOW, positions))
        self.tokens: str = tokenizer.backend_tokenizer.to_str()

    def forward(self, ids: Tensor) -> Tensor:
        states: Tensor = self.model(input_ids=ids).last_hidden_state
        return states.mean(1)


@contextmanager
def _loading(name: str) -> Iterator[None]:
    """Keep back the report on unused weights, which every encoder has, and explain a failure."""
    before = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity(logging.ERROR)
    try:
        yield
    except Exception as error:
        reason = str(error).strip().partition("\n")[0]
        raise FeedtintError(
            f"cannot load the encoder {name!r} ({reason}); give a hub name, such as "
            "FacebookAI/roberta-base, or a folder with its config, tokenizer and safetensors"
        ) from error
    finally:
        transformers.logging.set_verbosity(before)
