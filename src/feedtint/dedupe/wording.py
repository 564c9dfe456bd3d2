"""The word lists that tell a copy from different news."""

import json
import tomllib
from functools import cache
from importlib.resources import files

from feedtint.encoder.tokenizer import Tokenizer
from feedtint.text.words import fold, split

_LISTS = tomllib.loads(files(__package__).joinpath("wording.toml").read_text("utf-8"))


def name_of(text: str) -> str:
    """Return a label or an outlet's name in the form in which it is listed."""
    words = [word for word in split(text.replace("'", "")) if word[0].isalnum()]
    return " ".join(words).removeprefix("the ")


def _entries(name: str) -> list[str]:
    return [fold(entry.strip()) for entry in _LISTS[name].split(",")]


LABELS = frozenset(_entries("labels"))
HASHTAG_LABELS = frozenset(label.replace(" ", "") for label in LABELS)
POINTERS = _entries("pointers")
OUTLETS = frozenset(_entries("outlets"))
OUTLET_WORDS = frozenset(_entries("outlet_words"))
OUTLET_ENDINGS = tuple(_entries("outlet_endings"))
FILLERS = frozenset(_entries("fillers"))
TELLING = frozenset(_entries("telling"))
UPS, DOWNS = frozenset(_entries("ups")), frozenset(_entries("downs"))
SPELLINGS = frozenset(
    (a, b) for entry in _entries("spellings") for a in entry.split("=") for b in entry.split("=")
)


@cache
def vocabulary() -> Tokenizer:
    """The encoder's words serve as the dictionary. Reading them needs no model."""
    card = files("feedtint.encoder").joinpath("weights/encoder.json").read_bytes()
    return Tokenizer(**json.loads(card)["tokenizer"])
