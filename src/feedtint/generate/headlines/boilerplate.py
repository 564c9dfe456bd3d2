"""Tells adverts, credits and cookie notices from an article's own words."""

import regex

from feedtint.generate.headlines.wording import whole

_OPENING = regex.compile(rf"\W*?{whole('boilerplate', 'openings')}")
_PHRASE = regex.compile(whole("boilerplate", "phrases"))
_MORE_NOTICE = regex.compile(whole("boilerplate", "notice_words"))
_PITCH = regex.compile(whole("boilerplate", "pitch_words"))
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


def is_pitch(sentence: str) -> bool:
    """Whether it addresses the reader as adverts do. So do some articles."""
    return bool(_PITCH.search(sentence))


def announces_advert(line: str) -> bool:
    return bool(_LABEL.fullmatch(line))
