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
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Han}\p{Devanagari}\p{Common}]")
_HAN = r"\p{Han}(?:[\p{Han}\d，、]*\p{Han})?[。！？]?"
_DEVANAGARI = r"[\u0900-\u0963](?:[\u0900-\u097f\u200c\u200d\d ,]*[\u0900-\u097f])?"
_RUNS = {
    "en": regex.compile(f"{_HAN}|{_DEVANAGARI}"),
    "hi": regex.compile(_HAN),
    "zh": regex.compile(_DEVANAGARI),
}


def language_of(sentence: str, own: str | None, whole: str | None) -> Route | None:
    """None for another language. `own` and `whole` are the guesses for it and for its text."""
    words = _WORD.findall(sentence)
    if not words:
        return "en"
    if own == "other" and 3 * len(_OTHER_SCRIPT.findall(sentence)) > len(words) > 1:
        return None
    tagged = [x for x in tag_words(sentence) if x.text.isascii() and x.language != "other"]
    hindi = sum(x.language == "hi" for x in tagged)
    plainly_hinglish = hindi >= 2 and 3 * hindi >= len(tagged)
    if own == "other" and (whole == "other" or (len(words) >= SURE and not plainly_hinglish)):
        return None
    if hindi and (own == "hi-Latn" or plainly_hinglish):
        return "hi"
    native = [word for word in words if NATIVE.match(word)]
    if not native or (own == "en" and 2 * len(native) < len(words)):
        return "en"
    return "hi" if 2 * sum(map(is_devanagari, native)) > len(native) else "zh"


def parts(sentence: Masked, language: Route) -> Iterator[tuple[Route, Masked]]:
    """A run in another of the scripts goes to its own model. Hinglish is put in Devanagari."""
    runs = _RUNS[language].finditer(sentence.text)
    for index, part in enumerate(sentence.split(edge for run in runs for edge in run.span())):
        if index % 2:
            yield "hi" if is_devanagari(part.text) else "zh", part
        elif language == "hi":
            yield "hi", Masked(transliterate(part.text), part.kept)
        else:
            yield language, part
