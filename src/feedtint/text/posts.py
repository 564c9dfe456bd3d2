"""Reads the conventions of social posts: handles, hashtags, emoticons and drawn-out words."""

import regex

from feedtint.text.words import WORD, fold, readable

EMOTICON = regex.compile(
    r"(?<!\d)[:;=]'?-?(?:\)+|\(+)(?!\w)"
    r"|(?<!\S)(?:[:;=]-?[DPp/]|[xX]D|</?3+|-_+-|\^_*\^|T_T|>:\()(?![\w/])"
)
# Exports that were split into words have spaces inside their links and handles.
_SPLIT_LINK = regex.compile(r"\bhttps?[:/ ]{1,6}t ?\. ?co\b[/ ]{0,3}\w*")
_OPENING = regex.compile(r"^\W{0,2}(?:(?:[RQ]T\b|@ ?\w+(?: _+ \w+)*)[\s:]*)+", regex.ASCII)
_HANDLE = regex.compile(r"(?<!\w)@\w+", regex.ASCII)
_HASHTAG = regex.compile(r"#\w+")
SEAM = regex.compile(r"[#_]|(?<=\p{Ll})(?=[\p{Lu}\d])|(?<=\p{Lu})(?=\p{Lu}\p{Ll})")
_DRAWN_OUT = regex.compile(r"(\D)\1{2,}")


def split_post(text: str) -> list[str]:
    """As `words.split`, with hashtags spelt out, and without emoticons or the names in handles."""
    text = _OPENING.sub("", _SPLIT_LINK.sub(" ", EMOTICON.sub(" ", readable(text))))
    text = _HASHTAG.sub(lambda tag: SEAM.sub(" ", tag[0]), _HANDLE.sub(" @ ", text))
    return WORD.findall(_DRAWN_OUT.sub(r"\1\1", fold(text).replace(" n't", "n't")))
