"""Knows a near-copy of a training row again, from 32 bytes that do not hold its text.

A fingerprint is one byte of each of 32 MinHash values over runs of four characters. Model folders
store them, so a change to the hashing needs a new format version.
"""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from feedtint.dedupe.gist import gist_of

BYTES = 32
LEAST_ALIKE = 26
_BLOCK = 1000
_COMPARED_CHARACTERS = 2000
_MIX = np.uint32(0x9E3779B1)
_FACTORS = [np.uint32(crc32(bytes([n] * 4)) | 1) for n in range(BYTES)]


def fingerprints(texts: Sequence[str]) -> NDArray[np.uint64]:
    """Return the distinct fingerprints, sorted, so that their order says nothing of the rows."""
    return np.unique(_sketches(texts).view("<u8"), axis=0)


def seen(texts: Sequence[str], prints: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Return, for each text, whether it is a near-copy of one that was fingerprinted."""
    found = np.zeros(len(texts), bool)
    if not len(prints):
        return found
    new, known = _sketches(texts), np.ascontiguousarray(prints, "<u8").view(np.uint8)
    for ours, theirs in zip(new.view("<u4").T, known.view("<u4").T, strict=True):
        order = np.argsort(theirs)
        nearest = order[np.searchsorted(theirs[order], ours).clip(max=len(order) - 1)]
        found |= (new == known[nearest]).sum(1) >= LEAST_ALIKE
    # In a crowd of similar texts, each band may offer another than the very same one.
    whole = f"V{BYTES}"
    return found | np.isin(new.view(whole).ravel(), known.view(whole).ravel())


def _sketches(texts: Sequence[str]) -> NDArray[np.uint8]:
    sketches = np.empty((len(texts), BYTES), np.uint8)
    for start in range(0, len(texts), _BLOCK):
        bodies = (gist_of(text).body or text for text in texts[start : start + _BLOCK])
        padded = [f"  {body[:_COMPARED_CHARACTERS]}  " for body in bodies]
        codes = np.frombuffer("".join(padded).encode("utf-32-le", "replace"), "<u4")
        runs = ((codes[:-3] * _MIX + codes[1:-2]) * _MIX + codes[2:-1]) * _MIX + codes[3:]
        sizes = np.array([len(one) for one in padded])
        # A text's last three runs would reach into the next text.
        runs = np.delete(runs, (np.cumsum(sizes)[:-1, None] - [1, 2, 3]).ravel()) * _MIX
        runs ^= runs >> 15
        firsts = np.cumsum(sizes - 3) - (sizes - 3)
        for column, factor in enumerate(_FACTORS):
            least = np.minimum.reduceat(runs * factor, firsts)
            sketches[start : start + _BLOCK, column] = least * _MIX >> 24
    return sketches
