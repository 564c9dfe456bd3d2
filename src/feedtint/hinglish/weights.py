"""Loads the shipped models, each once and only when it is needed."""

import json
import lzma
from functools import cache
from pathlib import Path
from typing import Any

from feedtint.hinglish.devanagari import Devanagari
from feedtint.hinglish.ngrams import Ngrams
from feedtint.hinglish.speller import Speller
from feedtint.hinglish.tagger import Tagger

FOLDER = Path(__file__).with_name("data")


@cache
def tagger() -> Tagger:
    parts = _read("tagger")
    english, hindi = Ngrams(**parts["english"]), Ngrams(**parts["hindi"])
    return Tagger(parts["words"], english, hindi, parts["moves"])


@cache
def devanagari() -> Devanagari:
    parts = _read("lexicon")
    return Devanagari(parts["lexicon"], speller, parts["common"], parts["pairs"])


@cache
def speller() -> Speller:
    parts = _read("speller")
    return Speller(parts["units"], Ngrams(**parts["letters"]), parts["words"])


def _read(name: str) -> Any:
    return json.loads(lzma.decompress((FOLDER / f"{name}.json.xz").read_bytes()))
