"""Shorter ways to say a sentence, each a whole clause made by leaving words out."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

import regex

from feedtint.generate.headlines import english
from feedtint.generate.headlines.wording import any_of, whole


class Version(NamedTuple):
    text: str
    cost: float = 0
    """How likely it is to read badly or to miss the point, from 0 to about 1."""


_BRACKETS = regex.compile(r" ?[(（\[{](?![^)）]*\b(?:not|no)\b)[^()（）\[\]{}]*[)）\]}]")
_PAIRS = tuple(zip("“(（《「", "”)）》」", strict=True))


def versions(sentence: str, language: str | None) -> Iterator[Version]:
    sentence = tidied(_BRACKETS.sub("", sentence)) or sentence
    if language == "zh":
        return _chinese(sentence)
    if language in ("hi", "hi-Latn"):
        return _hindi(sentence)
    return starmap(Version, english.versions(sentence)) if language == "en" else _other(sentence)


def tidied(text: str) -> str:
    """A headline has no full stop, unless it is that of "U.S."."""
    text = " ".join(text.split()).rstrip(".。।:;,， ").lstrip("，,; ")
    text = regex.sub(r"[.,](?=[\"”’]$)", "", text)
    return regex.sub(r"(?<=\b\p{L}\.\p{L})$", ".", text)


def is_closed(text: str) -> bool:
    straight = len(regex.findall(r'(?<!\d)"|"(?=\w)|(?<=".*\d)"', text))
    single = regex.search(r"(?<!\w)['‘]\p{L}(?!.*['’](?!\w))", text)
    return (
        not single
        and straight % 2 == 0
        and all(text.count(one) == text.count(other) for one, other in _PAIRS)
    )


_HINDI_END = regex.compile(
    rf"{whole('hindi', 'endings')}\K(?:,? (?={whole('hindi', 'joiners')})|[,;] (?!कि|ki|तो|toh?))"
)
_HINDI_FILLERS = regex.compile(rf"{whole('hindi', 'fillers')} ")
_HINDI_ASIDE = regex.compile(rf"{whole('hindi', 'asides')},? (?!भी|ही|bhi|hi )")
_HINDI_DOER = regex.compile(r" (?:ने|ne) ")
_HINDI_SAID = regex.compile(
    r"(?P<who>.{2,80}?) (?:ने|ne) (?:.{0,60} )?(?:कहा|बताया|kaha|bataya)"
    r"(?: है| hai)?,? (?:कि|ki) (?P<what>.+)"
)
_HINDI_TENSE = regex.compile(
    r"(?<=\b(?:किया|दिया|लिया|दी|ली|दिए|किए|गया|गई|गए|हुआ|हुई|हुए|kiya|diya|gaya|gayi)) (?:हैं?|hain?)$"
)
_HINDI_PROVISO = regex.compile(whole("hindi", "provisos"))
_HINDI_AWAITING = regex.compile(r"\b(?:उन|ऐस[ाीे]|इतन[ाीे]|अगर|यदि|न सिर्फ|न केवल|un|ais[aie]|agar)\b")
_HINDI_CLAUSE = regex.compile(r"\b(?:कि|जो|जब|jo|jab|(?:hai|kaha) ki)\b")


def _hindi(sentence: str) -> Iterator[Version]:
    """The verb comes last, so words go from the start and the middle, or with a whole clause."""
    sentence = _HINDI_FILLERS.sub("", sentence)
    claims = [(sentence, "")]
    if said := _HINDI_SAID.fullmatch(sentence):
        speaker = _HINDI_ASIDE.split(said["who"])[-1]
        claims.append((said["what"], f": {speaker}"))
    for claim, credit in claims:
        ends = [end.start() for end in _HINDI_END.finditer(claim)]
        for end in [*ends[:2], len(claim)]:
            clause = _HINDI_TENSE.sub("", claim[:end])
            if _HINDI_PROVISO.search(claim, end) or (
                claim[end:] and _HINDI_AWAITING.search(clause)
            ):
                continue
            yield Version(clause + credit, 0.05 * (end < len(claim)))
            doer = _HINDI_DOER.search(clause)
            asides = list(_HINDI_ASIDE.finditer(clause))
            # One aside may lie inside another, so all those before the subject go together.
            ahead = sum(bool(doer and one.end() <= doer.start()) for one in asides)
            for aside in asides[max(0, ahead - 1) :]:
                start = doer.end() if doer and doer.end() < aside.start() else 0
                gone = clause[start : aside.end()]
                if not _HINDI_PROVISO.search(gone) and not _HINDI_CLAUSE.search(gone):
                    # With no mark on the subject, it may be among the words that go.
                    cost = 0.12 if doer else 0.35
                    yield Version(clause[:start] + clause[aside.end() :] + credit, cost)


_CHINESE_SOURCE = regex.compile(any_of("chinese", "sources"))
_CHINESE_UNFINISHED = regex.compile(any_of("chinese", "unfinished"))
_CHINESE_FILLERS = regex.compile(
    rf"{any_of('chinese', 'fillers')}(?![的起版])|^(?:\d+年)?\d+月\d+日(?![的起至])"
)
_CHINESE_PROVISO = regex.compile(any_of("chinese", "provisos"))


def _chinese(sentence: str) -> Iterator[Version]:
    clauses = regex.split(r"[，；]|(?<=\p{Han})[,;]", sentence)
    while len(clauses) > 1 and _CHINESE_SOURCE.fullmatch(clauses[0].strip()):
        del clauses[0]
    clauses = [_CHINESE_FILLERS.sub("", clause).strip() for clause in clauses]
    for start in range(min(2, len(clauses))):
        for end in range(start + 1, len(clauses) + 1):
            unfinished = end < len(clauses) and _CHINESE_UNFINISHED.fullmatch(clauses[end - 1])
            if not unfinished and not _CHINESE_PROVISO.search(
                "".join(clauses[:start] + clauses[end:])
            ):
                yield Version("，".join(clauses[start:end]), 0.3 * start)


def _other(sentence: str) -> Iterator[Version]:
    yield Version(sentence)
    for cut in regex.finditer(r"[,;] | [–—] |、", sentence):
        yield Version(sentence[: cut.start()], 0.6)
