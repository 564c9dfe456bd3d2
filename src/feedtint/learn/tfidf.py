"""TF-IDF over n-grams of words or characters, counted in bulk and saved as two arrays."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any, Literal, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from feedtint.learn.examples import Examples
from feedtint.learn.storage import read_arrays, write_arrays
from feedtint.learn.words import characters, words

Keys = NDArray[np.uint64]
_MIX = np.uint64(0x9E3779B97F4A7C15)
_CHUNK = 1_000_000


class Tfidf:
    """An n-gram is known by its 64-bit hash, which lets numpy do all the counting.

    Columns go from the commonest n-gram to the rarest, so `matrix[:, :n]` keeps the n commonest.
    """

    def __init__(
        self,
        unit: Literal["words", "characters"] = "words",
        sizes: tuple[int, int] = (1, 1),
        *,
        least: int = 1,
        most: int = 100_000,
    ) -> None:
        """Keep the `most` commonest n-grams of those that are in `least` texts or more."""
        self._unit, self._sizes, self._least, self._most = unit, sizes, least, most

    def __len__(self) -> int:
        return len(self.idf)

    def fit(self, examples: Examples) -> Self:
        grams = [keys for keys, _ in self._grams(examples)]
        keys, texts = np.unique(np.concatenate(grams), return_counts=True)
        if not len(keys):
            # One column that no text fills, since learners refuse a matrix with none.
            keys, texts = np.zeros(1, np.uint64), np.ones(1, np.int64)
        size = int(np.clip((texts >= self._least).sum(), 1, self._most))
        kept = np.argsort(-texts, kind="stable")[:size]
        return self._set(keys[kept], np.log((1 + len(examples)) / (1 + texts[kept])) + 1)

    def counts(self, examples: Examples) -> csr_matrix:
        """How often each known n-gram is in each text."""
        grams = self._grams(examples)
        keys, counts = (np.concatenate(part) for part in zip(*grams, strict=True))
        distinct, inverse = np.unique(keys, return_inverse=True)
        places = np.searchsorted(self._sorted, distinct).clip(max=len(self) - 1)[inverse]
        known = self._sorted[places] == keys
        edges = np.cumsum([0, *(len(one) for one, _ in grams)])
        starts = np.concatenate([[0], np.cumsum(known)])[edges]
        values = counts[known].astype(np.float32), self._columns[places[known]], starts
        matrix = csr_matrix(values, shape=(len(examples), len(self)))
        matrix.sort_indices()
        return matrix

    def transform(self, examples: Examples) -> csr_matrix:
        """Rows of unit length, of (1 + log count) × idf."""
        matrix = self.counts(examples)
        matrix.data = (1 + np.log(matrix.data)) * self.idf[matrix.indices]
        rows = np.repeat(np.arange(len(examples)), np.diff(matrix.indptr))
        matrix.data /= np.sqrt(np.bincount(rows, matrix.data**2))[rows].astype(np.float32)
        return matrix

    def save(self, path: Path) -> None:
        """Write a .npz file. To load it, make a Tfidf of the same unit and sizes."""
        write_arrays(path, keys=self._keys, idf=self.idf)

    def load(self, path: Path) -> Self:
        return self._set(**read_arrays(path))

    def _set(self, keys: Keys, idf: NDArray[Any]) -> Self:
        self._keys, self.idf = keys, idf.astype(np.float32)
        self._columns = np.argsort(keys)
        self._sorted = keys[self._columns]
        return self

    def _grams(self, examples: Examples) -> list[tuple[Keys, NDArray[np.int32]]]:
        """Each text's distinct n-grams, and how often it has each."""
        return examples.each((self._unit, self._sizes), self._count)

    def _count(self, texts: Sequence[str]) -> list[tuple[Keys, NDArray[np.int32]]]:
        if len(texts) > 1 and sum(map(len, texts)) > _CHUNK:
            return self._count(texts[: len(texts) // 2]) + self._count(texts[len(texts) // 2 :])
        units, lengths = self._units(texts)
        owners = np.repeat(np.arange(len(texts)), lengths)
        found, rows, keys = [], [], np.ones(len(units) + 1, np.uint64)
        for size in range(1, self._sizes[1] + 1):
            keys = (keys[:-1] * _MIX + units[size - 1 :]) * _MIX
            keys ^= keys >> np.uint64(29)
            if size >= self._sizes[0]:
                inside = owners[: len(keys)] == owners[size - 1 :]
                found.append(keys[inside])
                rows.append(owners[: len(keys)][inside])
        distinct, columns = np.unique(np.concatenate(found), return_inverse=True)
        cells = np.ones(len(columns), np.int32), (np.concatenate(rows), columns)
        table = csr_matrix(cells, shape=(len(texts), len(distinct)))
        cuts = table.indptr[1:-1]
        grams, counts = np.split(distinct[table.indices], cuts), np.split(table.data, cuts)
        return list(zip(grams, counts, strict=True))

    def _units(self, texts: Sequence[str]) -> tuple[Keys, list[int]]:
        """All the texts' words or characters as numbers, end to end, and each text's share."""
        if self._unit == "words":
            split = list(map(words, texts))
            codes = (crc32(word.encode(errors="replace")) for word in chain.from_iterable(split))
            return np.fromiter(codes, np.uint64), list(map(len, split))
        folded = list(map(characters, texts))
        joined = "".join(folded).encode("utf-32-le", "replace")
        return np.frombuffer(joined, "<u4").astype(np.uint64), list(map(len, folded))
