"""Remakes the files of feedtint.hinglish."""

import argparse
import json
import lzma
from collections import Counter
from pathlib import Path
from typing import Any

from feedtint.hinglish.weights import FOLDER
from recipes.hinglish import chat, lexicon, sources, tagger
from recipes.hinglish.romanising import romanised
from recipes.hinglish.smoothing import cost
from recipes.hinglish.standard import Standard


def build(data: Path) -> dict[str, dict[str, Any]]:
    """Return the content of each file."""
    hindi = {
        "news": sources.news(data),
        "lyrics": [native for _, native in sources.lyrics(data)],
        "written": sources.written("hi") + [native for _, native in sources.headlines(data)],
    }
    as_found = lexicon.frequencies(hindi)
    standard = Standard(as_found)
    frequency = standard.words(as_found)
    hindi = {name: list(map(standard.text, lines)) for name, lines in hindi.items()}
    hinglish = sources.hinglish(data)
    typed = set(sources.ROMAN.findall(" ".join(hinglish).lower()))

    attested = standard.pairs(lexicon.attested(data, as_found))
    dakshina = standard.pairs(sources.dakshina(data))
    listed, readings, verbs = map(standard.pairs, (chat.listed(), chat.readings(), chat.verbs()))
    units = lexicon.aligned(sorted({*attested, *dakshina, *listed, *readings}))
    # A loanword's spelling is often beyond the aligner, but so is a pair that slipped by a word.
    everyday = Counter({pair: n for pair, n in attested.items() if pair in units or n > 1})
    everyday += Counter({pair: n / 2 for pair, n in dakshina.items() if pair in units})
    said = romanised(frequency)
    spellings = lexicon.joint(everyday + listed + verbs + said, frequency, typed)
    spellings = lexicon.corrected(spellings, readings)

    # What does not align is an acronym or a loanword, and no evidence of Hindi.
    odd = {roman for roman, _ in everyday} - {roman for roman, _ in [*units, *listed, *readings]}
    native = Counter({pair: share for pair, share in spellings.items() if pair[0] not in odd})
    sung = {roman for (roman, _), n in sources.word_pairs(sources.lyrics(data)).items() if n > 1}
    rare = {native: lexicon.RAREST for _, native in dakshina}
    return {
        "tagger": tagger.train(hinglish, native, sung),
        "lexicon": {
            "lexicon": lexicon.candidates(spellings),
            **lexicon.word_pairs(hindi, frequency),
        },
        "speller": {
            "words": {word: cost(share) for word, share in sorted((rare | frequency).items())},
            **lexicon.letters(list(units.values())),
        },
    }


def save(parts: dict[str, Any], path: Path) -> None:
    content = json.dumps(parts, ensure_ascii=False, separators=(",", ":"))
    path.write_bytes(lzma.compress(content.encode()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m recipes.hinglish", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--output", type=Path, default=FOLDER, help="(default: the package's)")
    given = parser.parse_args()
    given.output.mkdir(parents=True, exist_ok=True)
    for name, parts in build(given.data).items():
        save(parts, given.output / f"{name}.json.xz")
