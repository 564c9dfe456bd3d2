"""Bytes to text."""

import codecs


def encoding_of(data: bytes) -> str:
    """Name the encoding of a file, or of its start: ASCII so far is taken as UTF-8."""
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=not data.isascii())
    name = codecs.lookup(guess["encoding"] or "ascii").name
    return "utf-8" if name == "ascii" else name


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data))
