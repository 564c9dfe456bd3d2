"""Reads the word lists beside this file."""

from functools import cache
from importlib.resources import files


@cache
def sections(file: str) -> dict[str, frozenset[str]]:
    """Return the words under each `[heading]`. A line that starts with # is a comment."""
    found: dict[str, list[str]] = {}
    for line in files(__package__).joinpath(file).read_text("utf-8").splitlines():
        if line.startswith("["):
            words = found.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            words.extend(line.split())
    return {heading: frozenset(words) for heading, words in found.items()}
