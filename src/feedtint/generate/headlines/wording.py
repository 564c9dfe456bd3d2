"""Reads the lists of wording.toml."""

import re
import tomllib
from importlib.resources import files

_LISTS = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))
# Chinese words have no edge to look for, and a hyphen is not one.
_EDGE = r"(?:(?<![\w-])|(?![\w-])|(?=\p{Han})|(?<=\p{Han}))"


def entries(section: str, name: str) -> list[str]:
    return [entry.strip() for entry in re.split(r",\s+", _LISTS[section][name].strip())]


def any_of(section: str, name: str) -> str:
    """A regular expression for one entry, in any letter case."""
    return f"(?i:{'|'.join(entries(section, name))})"


def whole(section: str, name: str) -> str:
    """As `any_of`, but not inside a longer word."""
    return f"{_EDGE}{any_of(section, name)}{_EDGE}"
