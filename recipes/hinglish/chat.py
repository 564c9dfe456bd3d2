"""Spellings made by rule: the forms of verbs, words run together, and the habits of chat."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from recipes.hinglish import sources
from recipes.hinglish.alignment import Pair

_ENDINGS = "ता=ta ती=ti ते=te ना=na नी=ni ने=ne के=ke कर=kar"
_AFTER_CONSONANT = (
    "ो=o े=e ें=en,ein ूँ=un,oon,u ूँगा=unga,oonga ूँगी=ungi,oongi ेगा=ega ेगी=egi ेंगे=enge "
    "ोगे=oge ोगी=ogi िए=iye,ie"
)
_AFTER_VOWEL = (
    "ओ=o ए=ye,e एँ=yen,yein,en ऊँ=un,oon,u ऊँगा=unga,oonga ऊँगी=ungi एगा=yega,ega एगी=yegi,egi "
    "एँगे=yenge,enge ओगे=oge ओगी=ogi इए=iye या=ya ई=yi,i,yee"
)
_LEADING = "कर=kar,kr हो=ho आ=aa,a जा=ja दे=de ले=le बोल=bol देख=dekh मिल=mil बन=ban चल=chal"
_FOLLOWING = (
    "दो=do लो=lo दे=de ले=le दी=di दिया=diya लिया=liya गया=gaya,gya गई=gayi,gyi,gai गए=gaye,gye "
    "रहा=raha,rha रही=rahi,rhi रहे=rahe,rhe जाओ=jao जाए=jaye जाता=jata जाएगा=jayega सकते=sakte"
)
# A pattern, what chat writes in its place, and how often.
_HABITS = (
    ("aa", "a", 0.5),
    ("ee", "i", 0.5),
    ("oo", "u", 0.5),
    ("(?<=[^aeiou])a(?![aeiou])", "aa", 0.02),
    ("(?<=[^aeiou])a(?=[^aeiou])", "", 0.05),
    ("(?<=[^aeiou])i(?![aeiou])", "ee", 0.02),
    ("(?<=[^aeiou])u(?![aeiou])", "oo", 0.02),
    ("(?<=[^aeiou])ai(?=[^aeiou])", "e", 0.05),
    ("(?<=[oe])i?n$", "", 0.1),
    ("(?<=[^aeiou])e$", "ey", 0.02),
    ("(?<=[^aeiou])e$", "ay", 0.02),
    ("(?<=[^aeiou])e$", "y", 0.02),
    ("t(?=[aei]$)", "th", 0.01),
    ("chh", "ch", 0.3),
    ("ph", "f", 0.2),
    ("v", "w", 0.3),
    ("w", "v", 0.3),
    ("z", "j", 0.2),
    ("q", "k", 0.3),
)


def listed() -> Counter[Pair]:
    """The model-written spellings, weighted to outvote the other sources."""
    return _parse(sources.listed("spellings"), weight=30)


def readings() -> Counter[Pair]:
    """The model-written corrections."""
    return _parse(sources.listed("readings"))


def verbs() -> Counter[Pair]:
    forms = _join(_parse(_LEADING.split()), _parse(_FOLLOWING.split()))
    for stem, weight in _parse(sources.listed("verbs")).items():
        endings = _AFTER_VOWEL if stem[0][-1] in "ao" else _AFTER_CONSONANT
        forms += _join(Counter({stem: weight}), _parse(f"{_ENDINGS} {endings}".split(), weight=3))
    return forms


def variants(roman: str) -> Iterator[tuple[str, float]]:
    for pattern, replacement, share in _HABITS:
        for match in re.finditer(pattern, roman):
            yield roman[: match.start()] + replacement + roman[match.end() :], share


def _parse(entries: Iterable[str], weight: float = 1) -> Counter[Pair]:
    return Counter(
        {
            (roman, native): weight / rank**1.7
            for native, spellings in (entry.split("=") for entry in entries)
            for rank, roman in enumerate(spellings.split(","), 1)
        }
    )


def _join(firsts: Counter[Pair], seconds: Counter[Pair]) -> Counter[Pair]:
    return Counter(
        {
            (first[0] + second[0], first[1] + second[1]): firsts[first] * seconds[second]
            for first in firsts
            for second in seconds
        }
    )
