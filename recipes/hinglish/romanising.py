"""Spells a Devanagari word as it is said, which is how people type it: `धड़कन` is `dhadkan`."""

import re
from collections import Counter

from recipes.hinglish.alignment import Pair, symbols

FREQUENT = 1e-6
_LETTERS = dict(
    entry.split("=")
    for entry in (
        "क=k ख=kh ग=g घ=gh च=ch छ=chh ज=j झ=jh ट=t ठ=th ड=d ढ=dh ण=n त=t थ=th द=d ध=dh न=n प=p "
        "फ=ph ब=b भ=bh म=m य=y र=r ल=l व=v श=sh ष=sh स=s ह=h अ=a आ=aa इ=i ई=ee उ=u ऊ=oo ऋ=ri ए=e "
        "ऐ=ai ओ=o औ=au ा=aa ि=i ी=ee ु=u ू=oo ृ=ri े=e ै=ai ो=o ौ=au ं=n ँ=n ्= ़= _=a"
    ).split()
)
_VOWEL = "[_अ-औा-ौ]"
# A consonant's own vowel is silent at the end, and between two syllables. These match backwards.
_SILENT = re.compile(f"^_(?=.+{_VOWEL})|({_VOWEL}़?[क-ह])_(?=़?[क-ह][ँं]?{_VOWEL})")
_USAGE = (
    ("aa$", "a"),
    ("ee$", "i"),
    ("oo$", "u"),
    ("n(?=[pb])", "m"),
    ("(?<=[ai])e", "ye"),
    ("ah(?=[^aeiou])", "eh"),
)


def romanised(frequency: Counter[str]) -> Counter[Pair]:
    """A spelling for each frequent word, weighing as much as a few attested ones."""
    words = (word for word, share in frequency.items() if share > FREQUENT)
    return Counter({(roman, word): 3 for word in words if (roman := _romanise(word))})


def _romanise(native: str) -> str:
    """Empty if the word has a letter that only loanwords use."""
    marked = "".join(symbols(native.replace("ज्ञ", "ग्य")))
    said = _SILENT.sub(r"\1", marked[::-1])[::-1]
    if not set(said) <= _LETTERS.keys():
        return ""
    roman = "".join(_LETTERS[letter] for letter in said)
    for pattern, replacement in _USAGE:
        roman = re.sub(pattern, replacement, roman)
    return roman
