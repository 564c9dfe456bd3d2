"""Finds an article's title and opening."""

import regex

LONGEST_TITLE = 200
OPENING = 260
"""Characters. Chinese says as much in a third of them."""

_SENTENCE_END = regex.compile(r"(?<=\w{3}[.!?])\s|(?<=[。！？।])")
_HAN = regex.compile(r"\p{Han}{2}")


def title_end(text: str) -> int:
    """The title is the first line or, where that is long, the first sentence."""
    start = len(text) - len(text.lstrip())
    head = text[start : start + LONGEST_TITLE + 1]
    line = (head.splitlines() or [""])[0]
    if len(line) <= LONGEST_TITLE:
        return start + len(line)
    end = _SENTENCE_END.search(head)
    return start + (end.start() if end else len(_whole_words(head)))


def opening(body: str) -> str:
    body = body.lstrip()
    size = OPENING // 3 if _HAN.search(body, 0, OPENING // 3) else OPENING
    return body if len(body) <= size else _whole_words(body[:size])


def _whole_words(text: str) -> str:
    return text.rpartition(" ")[0] if " " in text[len(text) // 2 :] else text
