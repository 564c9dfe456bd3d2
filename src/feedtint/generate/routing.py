"""Decides which model, if any, each part of a sentence needs."""

from collections.abc import Iterator
from typing import Literal

import regex

from feedtint.generate.keeping import NATIVE, Masked
from feedtint.hinglish import tag_words, transliterate
from feedtint.text.words import is_devanagari

Route = Literal["en", "hi", "zh"]

SURE = 8
"""Words. A shorter sentence is too often taken for another language to be judged alone."""
_WORD = regex.compile(r"\p{Han}|\p{L}[^\W\p{Han}]*")
_FOREIGN = r"[^\P{L}\p{Latin}\p{Han}\p{Devanagari}\p{Common}]"
_OTHER_SCRIPT = regex.compile(_FOREIGN)
_ENGLISH = frozenset("the and that with from have been were which this their would".split())
_HINDI = frozenset(
    "hai hain hoga tha thi nahi nahin nhi kya kyun kyu bhi aur mein mera mere meri mujhe tum aap "
    "karo karna raha rahi rahe gaya gayi kuch bahut lekin".split()
)
_HAN = r"\p{Han}(?:[\p{Han}\d，、]*\p{Han})?[。！？]?"
_DEVANAGARI = r"[\u0900-\u0963](?:[\u0900-\u097f\u200c\u200d\d ,]*[\u0900-\u097f])?"
_QUOTED = rf"(?:{_FOREIGN}\p{{M}}*+){{2,}}"
_RUNS = {
    "en": regex.compile(f"{_HAN}|{_DEVANAGARI}"),
    "hi": regex.compile(f"{_HAN}|{_QUOTED}"),
    "zh": regex.compile(f"{_DEVANAGARI}|{_QUOTED}"),
}


def is_plain_english(sentence: str) -> bool:
    """Spares the language model most sentences of an English article."""
    return sentence.isascii() and sum(word in _ENGLISH for word in sentence.lower().split()) >= 2


def language_of(sentence: str, own: str | None, whole: str | None) -> Route | None:
    """None for another language. `own` and `whole` are the guesses for it and for its text."""
    words = _WORD.findall(sentence)
    if not words:
        return "en"
    if own == "other" and (
        whole == "other" or 3 * len(_OTHER_SCRIPT.findall(sentence)) > len(words) + 3
    ):
        return None
    native = [word for word in words if NATIVE.match(word)]
    chinese = len(native) - sum(map(is_devanagari, native))
    if 2 * chinese < len(words) and _is_hinglish(sentence, own, whole):
        return "hi"
    if own == "other" and len(words) >= SURE and not native:
        return None
    if not native or (own == "en" and 2 * len(native) < len(words)):
        return "en"
    return "zh" if 2 * chinese >= len(native) else "hi"


def parts(sentence: Masked, language: Route) -> Iterator[tuple[Route, Masked]]:
    """A run in another script goes to its own model, or stays. Hinglish is put in Devanagari."""
    runs = _RUNS[language].finditer(sentence.text)
    for index, part in enumerate(sentence.split(edge for run in runs for edge in run.span())):
        route = language
        if index % 2:
            route = "hi" if is_devanagari(part.text) else "zh"
        text = transliterate(part.text) if route == "hi" else part.text
        yield route if NATIVE.search(text) else "en", Masked(text, part.kept)


def _is_hinglish(sentence: str, own: str | None, whole: str | None) -> bool:
    roman = [x for x in tag_words(sentence) if x.text.isascii() and x.language != "other"]
    hindi = [x.text for x in roman if x.language == "hi"]
    if not _HINDI.isdisjoint(map(str.lower, hindi)):
        return True
    # Indian names and dishes are tagged as Hindi in an English sentence too.
    common = sum(not word.istitle() for word in hindi)
    if whole in ("hi", "hi-Latn"):
        return bool(hindi) if own == "hi-Latn" else common >= 2
    return common >= 1 if own == "hi-Latn" else common >= 2 and 2 * common >= len(roman)
