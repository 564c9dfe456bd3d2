"""Converts a transformers folder to CTranslate2. Nothing else in generate/ imports torch."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from warnings import catch_warnings

import torch
import transformers
from ctranslate2.converters import TransformersConverter

from feedtint.errors import FeedtintError

Edit = Callable[[Any], object]


def convert(origin: Path, target: Path, files: Sequence[str], edit: Edit | None) -> None:
    # Its warnings are advice for programmers, such as a package that conversion does not use.
    verbosity = transformers.logging.get_verbosity()
    transformers.logging.set_verbosity(logging.ERROR)
    try:
        with catch_warnings(action="ignore", category=UserWarning):
            _Converter(origin, files, edit).convert(str(target), quantization="int8")
    except Exception as error:
        # Damaged files raise the errors of half a dozen libraries.
        reason = str(error).strip().partition("\n")[0]
        raise FeedtintError(f"{origin}: the model cannot be converted ({reason})") from error
    finally:
        transformers.logging.set_verbosity(verbosity)


class _Converter(TransformersConverter):  # type: ignore[misc]
    def __init__(self, origin: Path, files: Sequence[str], edit: Edit | None) -> None:
        super().__init__(str(origin), copy_files=list(files), trust_remote_code=False)
        self._edit = edit

    def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
        # `weights_only` reads the tensors of a pytorch_model.bin, and refuses any code in it.
        options |= {"dtype": torch.float32, "weights_only": True, "output_loading_info": True}
        model, report = model_class.from_pretrained(path, **options)
        # transformers would fill the gaps with random numbers.
        if lacking := [x for x in report["missing_keys"] if ".layer" in x]:
            raise ValueError(f"its weights lack {min(lacking)}")
        if self._edit:
            self._edit(model)
        return model

    def load_tokenizer(self, tokenizer_class: Any, path: str, **options: Any) -> Any:
        # Left unsaid, transformers asks at the terminal whether to run the folder's code.
        options["trust_remote_code"] = False
        return transformers.AutoTokenizer.from_pretrained(path, **options)
