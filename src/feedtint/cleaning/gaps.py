"""Takes pieces out of a text, and closes the gaps as a typist would."""

import re

import regex

_CLOSING = regex.compile(r"[.,;:!?।]+(?!\S)|[)\]，。；：！？、）]|[.!?]+[\"'”’)]")
_SEPARATOR = regex.compile(r"[,;:，；：、](?![-'()DPp/])")
_BRACKETS = {"(": ")", "[": "]", "（": "）", "【": "】"}


def cut(pattern: re.Pattern[str] | regex.Pattern[str], text: str) -> str:
    """Remove each match of a pattern that has no groups. Words on its two sides stay apart."""
    first, *rest = pattern.split(text)
    if not rest:
        return text
    kept = [first.rstrip(" ")]
    for part in rest:
        part = part.strip(" ")
        last = kept[-1][-1:]
        if last in _BRACKETS and part.startswith(_BRACKETS[last]):
            kept[-1], part = kept[-1][:-1].rstrip(" "), part[1:].lstrip(" ")
            if not kept[-1] and len(kept) > 1:
                kept.pop()
            last = kept[-1][-1:]
        # The comma of "@ann, @bob, hello" goes with its handle.
        if (not last or last in ",;:，；：、") and _SEPARATOR.match(part):
            part = part[1:].lstrip(" ")
        if part:
            touches = not last.strip() or last in _BRACKETS or part[0].isspace()
            kept.append(part if touches or _CLOSING.match(part) else f" {part}")
    return "".join(kept)
