"""Tells adverts, credits and cookie notices from an article's own words."""

import regex

from feedtint.generate.headlines.wording import whole

_OPENING = regex.compile(rf"\W*?{whole('boilerplate', 'openings')}")
_PHRASE = regex.compile(whole("boilerplate", "phrases"))
_MORE_NOTICE = regex.compile(whole("boilerplate", "notice_words"))
_PITCH = regex.compile(whole("boilerplate", "pitch_words"))
_SENTENCE_CASE = regex.compile(r"(?<!\S)\p{Ll}{3,}(?<!\b(?:the|and|for|with|from))\b")
_NATIVE = regex.compile(r"[\p{Devanagari}\p{Han}]")
LONGEST_CAPTION = 160
_LABEL = regex.compile(r"(?i)\W*(?:advertisement|ad|sponsored(?: content)?|विज्ञापन|[广廣]告)\W*")


def without_notices(sentences: list[str]) -> list[str]:
    """The sentences are those of one paragraph."""
    kept: list[str] = []
    in_notice = False
    for sentence in sentences:
        goes_on = in_notice and _MORE_NOTICE.search(sentence)
        in_notice = bool(goes_on or _OPENING.match(sentence) or _PHRASE.search(sentence))
        if not in_notice:
            kept.append(sentence)
    return kept


def is_caption(line: str, following: str) -> bool:
    """A short English line with no full stop, right on top of a paragraph, and not a title."""
    is_loose = len(line) < LONGEST_CAPTION < len(following) and line[-1] not in ".!?:\"”’'"
    return is_loose and bool(_SENTENCE_CASE.search(line)) and not _NATIVE.search(line)


def is_pitch(sentence: str) -> bool:
    """Whether it addresses the reader as adverts do. So do some articles."""
    return bool(_PITCH.search(sentence))


def announces_advert(line: str) -> bool:
    return bool(_LABEL.fullmatch(line))
