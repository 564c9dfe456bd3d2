"""Makes the transliterator's parts: word frequencies, lexicon, word pairs and character model."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import wordfreq

from feedtint.hinglish.devanagari import OTHER_WORD
from feedtint.hinglish.ngrams import EDGE, token
from feedtint.hinglish.speller import MALFORMED
from feedtint.text.words import fold
from recipes.hinglish import chat, sources
from recipes.hinglish.alignment import INHERENT, Aligner, Pair
from recipes.hinglish.smoothing import cost, fit

COMMON = 4000
"""So many words have a part in the model of word pairs."""
RAREST = 1e-7
_WORD = re.compile(f"{sources.NATIVE.pattern}|[A-Za-z0-9]+")
_CLAUSE_END = re.compile("[।!?,:;]")


def frequencies(texts: Mapping[str, Sequence[str]]) -> Counter[str]:
    """Hinglish is mostly talk, so verse and posts count for more than their size."""
    shares = {"news": 0.1, "lyrics": 0.2, "written": 0.15}
    mixed: Counter[str] = Counter()
    for word, share in wordfreq.get_frequency_dict("hi").items():
        if sources.NATIVE.fullmatch(word):
            mixed[sources.normal(word)] += share * (1 - sum(shares.values()))
    for name, lines in texts.items():
        counts = Counter(sources.NATIVE.findall(sources.normal("\n".join(lines))))
        total = counts.total()
        for word, count in counts.items():
            mixed[word] += shares[name] * (count - 0.5) / total
    return Counter({word: share for word, share in mixed.items() if not MALFORMED.search(word)})


def attested(data: Path, frequency: Counter[str]) -> Counter[Pair]:
    """Spellings of everyday words, each weighted by the evidence for it."""
    pairs: Counter[Pair] = Counter()
    for lines, weight in ((sources.headlines(data), 1), (sources.lyrics(data), 0.5)):
        for pair, count in sources.word_pairs(lines).items():
            pairs[pair] += weight * count**0.5
    # The glossary's words have lost their dots and moons, so each stands for its usual form.
    usual = {fold(word): word for word, _ in reversed(frequency.most_common())}
    for folded, _, spellings in sources.glossary():
        for rank, roman in enumerate(spellings, 1):
            pairs[roman, usual.get(folded, folded)] += 2 / rank
    return pairs


def joint(pairs: Counter[Pair], frequency: Counter[str], typed: set[str]) -> Counter[Pair]:
    """The probability of each word together with each spelling, chat's variants included."""
    weights = pairs.copy()
    for (roman, native), weight in pairs.items():
        for variant, share in chat.variants(roman):
            if len(variant) > 2 and (variant in typed or frequency[native] * share > 2e-6):
                weights[variant, native] += weight * share / 4
    totals: Counter[str] = Counter()
    for (_, native), weight in weights.items():
        totals[native] += weight
    return Counter(
        {
            (roman, native): (frequency[native] + RAREST) * weight / totals[native]
            for (roman, native), weight in weights.items()
        }
    )


def corrected(probabilities: Counter[Pair], readings: Iterable[Pair]) -> Counter[Pair]:
    """Put each of the readings well ahead of the others that its Roman word has."""
    best = {roman: share for (roman, _), share in reversed(probabilities.most_common())}
    ahead = {pair: max(5 * best.get(pair[0], 0), 10 * RAREST) for pair in readings}
    return probabilities | Counter(ahead)


def candidates(probabilities: Counter[Pair]) -> dict[str, str]:
    """Each Roman word's likely readings and their costs, as `मैं 0 में 12`."""
    readings = defaultdict(list)
    for (roman, native), probability in probabilities.most_common():
        readings[roman].append((native, probability))
    return {
        roman: " ".join(
            f"{native} {cost(probability / found[0][1])}"
            for native, probability in found[:3]
            if probability > found[0][1] / 50
        )
        for roman, found in sorted(readings.items())
    }


def word_pairs(texts: Mapping[str, Sequence[str]], frequency: Counter[str]) -> dict[str, Any]:
    """Counts of neighbours. Forms of a word that differ in a dot share a token."""
    common = list(dict.fromkeys(fold(word) for word, _ in frequency.most_common(COMMON)))
    tokens = {word: token(index) for index, word in enumerate(common)}
    pairs: Counter[str] = Counter()
    for name, lines in texts.items():
        for clause in {one for line in lines for one in _CLAUSE_END.split(fold(line))}:
            if words := [tokens.get(word, OTHER_WORD) for word in _WORD.findall(clause)]:
                for first, second in pairwise([EDGE, *words, EDGE]):
                    pairs[first + second] += 1 if name == "news" else 3
    return {"common": common, "pairs": dict(sorted(pairs.items()))}


def aligned(pairs: Sequence[Pair]) -> dict[Pair, list[Pair]]:
    """Leaves out the pairs that are not spellings of one word."""
    aligner = Aligner(random.Random(0).sample(pairs, 5000))
    return {pair: units for pair in pairs if (units := aligner(*pair))}


def letters(words: Sequence[Sequence[Pair]]) -> dict[str, Any]:
    """The joint-sequence model. A rare unit is mostly a slip, and slows the search."""
    counts = Counter(unit for word in words for unit in word)
    units = [unit for unit, count in counts.most_common() if count >= 6]
    tokens = {unit: token(index) for index, unit in enumerate(units)}
    usable = (word for word in words if all(unit in tokens for unit in word))
    model = fit(("".join(map(tokens.get, word)) for word in usable), least=(1, 1, 1, 1, 2, 2))
    plain = [(roman, native.replace(INHERENT, "")) for roman, native in units]
    return {"units": plain, "letters": asdict(model)}
