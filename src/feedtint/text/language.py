"""Names a text's language from its script, and from the model where script is not enough."""

from collections.abc import Mapping, Sequence

import regex

from feedtint.text.words import is_devanagari, is_han

_FOREIGN = regex.compile(r"[\p{L}--[\p{Latin}\p{Han}\p{Devanagari}\p{Common}]]", regex.V1)
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_LETTER = regex.compile(r"\p{L}")


def has_letters(words: Sequence[str]) -> bool:
    return any(map(_LETTER.search, words))


def language_of(words: Sequence[str], scores: Mapping[str, float]) -> str:
    """`scores` holds the model's probability of en, hi (in either script), zh and other."""
    text = "".join(words)
    if scores["other"] >= 0.5 or (not text.isascii() and _in_foreign_script(text)):
        return "other"
    scripted = () if text.isascii() else words
    hindi, chinese = sum(map(is_devanagari, scripted)), sum(map(is_han, scripted))
    if not hindi and not chinese:
        return "en" if scores["en"] >= scores["hi"] else "hi-Latn"
    if scores["en"] > 0.5 and 3 * (hindi + chinese) < len(words):
        return "en"
    return "hi" if hindi > chinese else "zh"


def _in_foreign_script(text: str) -> bool:
    letters = len(_LETTER.findall(text))
    # Japanese headlines are mostly Han characters, so a few kana tell.
    return 3 * len(_FOREIGN.findall(text)) > letters or 12 * len(_KANA.findall(text)) > letters
