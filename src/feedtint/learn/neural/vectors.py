"""Word vectors to start from: those of a GloVe-format file, or else the shipped encoder's."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import accumulate, chain
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import opened
from feedtint.formats.lines import decoded, filled, numbered_lines
from feedtint.formats.packed import unpacked
from feedtint.formats.rows import Problem
from feedtint.learn.neural.shipped import ShippedEncoder
from feedtint.learn.neural.tokens import ShippedTokens
from feedtint.text.emoji import bare
from feedtint.text.words import fold, split

FURTHER_WORDS = 100_000
"""A file's first words are its commonest. They are kept, as new texts will hold them too."""
_NUMBER = re.compile(r"-?\d[\d.e-]*")


def starting_vectors(file: str, wanted: Collection[str]) -> tuple[list[str], Tensor]:
    """The wanted words that have a vector, and further common ones, with a row for each."""
    words, table = _from_file(file, wanted) if file else _from_encoder(wanted)
    table -= table.mean(0)
    return words, table / table.square().mean().sqrt().clamp(min=1e-8)


def _from_encoder(wanted: Collection[str]) -> tuple[list[str], Tensor]:
    encoder = ShippedEncoder()
    tokenizer = ShippedTokens(encoder.tokens).tokenizer
    parts = {word: ids for word in wanted if (ids := tokenizer.encode(split(word)))}
    known = chain(tokenizer.pieces.items(), tokenizer.words.items())
    parts |= {word: [token] for word, token in known if not word.startswith("##")}
    sizes = list(map(len, parts.values()))
    summed = functional.embedding_bag(
        torch.tensor(list(chain.from_iterable(parts.values()))),
        encoder.rows(slice(None)),
        torch.tensor([0, *accumulate(sizes[:-1])]),
        mode="sum",
    )
    return list(parts), functional.normalize(summed)


def _from_file(file: str, wanted: Collection[str]) -> tuple[list[str], Tensor]:
    found: dict[str, NDArray[np.float32]] = {}
    width = 0
    for number, line in _lines(file):
        if not width:
            fields = line.split()
            # The text files of word2vec and fastText start with their size.
            if len(fields) == 2 and all(map(str.isdigit, fields)):
                continue
            width = max(len(fields) - 1, 1)
        word = fold(bare(line.split(None, 1)[0]))
        if word not in found and (len(found) < FURTHER_WORDS or word in wanted):
            vector = _parsed(f"{file}, line {number}", line, width)
            if vector is not None:
                found[word] = vector
    if found.keys().isdisjoint(wanted):
        raise FeedtintError(f"{file} has no word of the texts; give vectors of their language")
    return list(found), torch.from_numpy(np.stack(list(found.values())))


def _parsed(place: str, line: str, width: int) -> NDArray[np.float32] | None:
    """None for a phrase, such as GloVe's ". . .", or for fastText's no-break space."""
    fields = line.split()
    with suppress(ValueError):
        vector = np.array(fields[-width:], np.float32)
        if len(vector) == width and np.isfinite(vector).all():
            if len(fields) == width + 1:
                return vector
            if line[0].isspace() or not _NUMBER.fullmatch(fields[-width - 1 :][0]):
                return None
    raise FeedtintError(f"{place}: not a word and {width} numbers, as in a GloVe text file")


def _lines(file: str) -> Iterator[tuple[int, str]]:
    try:
        [one, *others] = unpacked(opened(str(Path(file).expanduser())))
    except FeedtintError as error:
        raise FeedtintError(f"cannot read the vectors in {file} ({error})") from error
    if isinstance(one, Problem):
        raise FeedtintError(one.message)
    if others:
        raise FeedtintError(f"{file} holds several files; unpack it and give one of them")
    return chain.from_iterable(filled(numbered_lines(file, decoded(file, one.chunks))))
