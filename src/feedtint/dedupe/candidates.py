"""Finds the few earlier texts that each text may copy, by MinHash and then edit distance."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from feedtint.dedupe.gist import SHORTEST_CUT, Gist

BANDS, HASHES_PER_BAND = 20, 4
DEPTH = 4
"""How many texts before it in one bucket a text meets. This keeps the time linear."""
MOST_CANDIDATES = 8
LEAST_SIMILARITY = 0.7
COMPARED_CHARACTERS = 1000

# Small enough for the hashing to stay in the processor's cache.
_BLOCK_CHARACTERS = 60_000
_BLOCK_ROWS = 5_000
_MIX = np.uint32(0x9E3779B1)


def candidates(gists: Sequence[Gist], known: int | None = None) -> Iterator[tuple[int, list[int]]]:
    """Yield, in order, each text that is near earlier ones, and those, the nearest first.

    With `known`, only the texts from there on are asked about, and only those before it offered.
    """
    links = _band_keys(gists)
    for band in links:
        band[:] = _previous(band, len(gists) if known is None else known)
    bodies = np.array([gist.body[:COMPARED_CHARACTERS] for gist in gists], object)
    cut = np.array([gist.cut for gist in gists], bool)
    for start in range(known or 0, len(gists), _BLOCK_ROWS):
        rows, earlier = _pairs(links, start)
        near = cpdist(
            bodies[rows], bodies[earlier], scorer=Indel.normalized_similarity, score_cutoff=0.6
        )
        kept = np.flatnonzero((near >= LEAST_SIMILARITY) | cut[rows] | cut[earlier])
        kept = kept[np.lexsort((-near[kept], rows[kept]))]
        pairs = zip(rows[kept].tolist(), earlier[kept].tolist(), strict=True)
        for row, found in groupby(pairs, itemgetter(0)):
            yield row, [other for _, other in found][:MOST_CANDIDATES]


def _band_keys(gists: Sequence[Gist]) -> NDArray[np.int32]:
    """A column for each text. The last key is its beginning, all that a cut copy shares."""
    keys = np.empty((BANDS + 1, len(gists)), np.int32)
    keys[-1] = np.array([crc32(g.body[:SHORTEST_CUT].encode()) for g in gists], np.uint32)
    # Fixed, so that a result is the same on every run.
    factors = [np.uint32(crc32(bytes([n] * 4)) | 1) for n in range(BANDS * HASHES_PER_BAND)]
    sizes = np.cumsum([len(gist.body) for gist in gists]) // _BLOCK_CHARACTERS
    edges = [*np.unique(sizes, return_index=True)[1].tolist(), len(gists)]
    for start, stop in pairwise(edges):
        shingles, starts, numbers = _shingles(gists[start:stop])
        for band in range(BANDS):
            key = numbers
            for factor in factors[band::BANDS]:
                key = (key ^ (key >> 15)) * _MIX + np.minimum.reduceat(shingles * factor, starts)
            keys[band, start:stop] = key
    return keys


def _shingles(
    gists: Sequence[Gist],
) -> tuple[NDArray[np.uint32], NDArray[np.intp], NDArray[np.uint32]]:
    """Return the hashes of all runs of four characters, or two in Chinese; where each text's
    begin; and a hash of each text's digits, which keeps "up 2%" and "up 3%" in separate buckets."""
    joined = "".join(f"\n{gist.body}\t\t" for gist in gists).replace(" ", "")
    codes = np.frombuffer(f"{joined}\t\t\t".encode("utf-32-le"), np.uint32)
    first, second, third, fourth = (codes[n : n + len(joined)] for n in range(4))
    two = first * _MIX + second
    hashes = np.where(first >= 0x3400, two, (two * _MIX + third) * _MIX + fourth) * _MIX
    hashes ^= hashes >> 15
    starts = np.flatnonzero(first == ord("\n"))
    # Runs that begin in the padding would reach into the next text.
    padding = np.flatnonzero(first == ord("\t"))
    hashes[padding] = hashes[np.repeat(starts, 2)]
    hashes[padding[::2] - 1] = hashes[starts]
    digits = np.where(first - ord("0") < 10, (first * _MIX) ** 3 >> 7, 0)
    return hashes, starts, np.add.reduceat(digits, starts, dtype=np.uint32)


def _previous(keys: NDArray[np.int32], known: int) -> NDArray[np.int32]:
    """For each text, the last one before it and before `known` that has its key, or -1."""
    order = np.sort(keys.astype(np.int64) << 32 | np.arange(len(keys))).astype(np.int32)
    offered = np.maximum.accumulate(np.where(order < known, np.arange(len(keys)), -1))[:-1]
    previous = np.full(len(keys), -1, np.int32)
    found = (offered >= 0) & (keys[order[offered]] == keys[order[1:]])
    previous[order[1:][found]] = order[offered[found]]
    return previous


def _pairs(links: NDArray[np.int32], start: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Follow the links of a block of texts. Return each pair once."""
    bands, rows = np.nonzero(links[:, start : start + _BLOCK_ROWS] >= 0)
    rows += start
    earlier = rows.astype(np.int32)
    pairs = []
    for _ in range(DEPTH):
        earlier = links[bands, earlier]
        found = earlier >= 0
        bands, rows, earlier = bands[found], rows[found], earlier[found]
        pairs.append(rows << 32 | earlier)
    unique = np.unique(np.concatenate(pairs))
    return unique >> 32, unique & 0xFFFFFFFF
