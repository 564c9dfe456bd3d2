"""Chooses an output's format and hands the rows to its writer."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from feedtint.errors import FeedtintError
from feedtint.formats.reader import files_in
from feedtint.formats.writer import Tinted, encoded, for_terminal, json_line

FORMATS = ("jsonl",)


@dataclass(frozen=True)
class Style:
    shown: str = "text"


def format_of(path: Path | None) -> str:
    if path is None or path.is_char_device() or path.suffix.lower() in (".jsonl", ".ndjson"):
        return "jsonl"
    raise FeedtintError(f"{path}: end the name in .jsonl")


def writer_of(name: str) -> Callable[[Tinted, Style], list[str]]:
    if name == "terminal":
        return lambda batch, style: [for_terminal(t.get(style.shown, r.text)) for r, t in batch]
    return lambda batch, _: [json_line(*one) for one in batch]


def write(batches: Iterable[Tinted], stream: BinaryIO, name: str, style: Style) -> None:
    for batch in batches:
        stream.write(encoded(writer_of(name)(batch, style)))
        stream.flush()


def check_output(output: Path, inputs: Iterable[str]) -> None:
    if output.is_dir():
        raise FeedtintError(f"{output} is a folder; name a file")
    if not output.parent.is_dir():
        raise FeedtintError(f"{output}: there is no folder {output.parent}")
    for name in inputs if output.is_file() else ():
        with suppress(OSError):
            stats = [os.fstat(sys.stdin.fileno())] if name == "-" else map(os.stat, files_in(name))
            if any(os.path.samestat(one, output.stat()) for one in stats):
                raise FeedtintError(f"{output} is also an input; write to another file")
