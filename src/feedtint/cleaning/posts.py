"""Steps for the conventions of social posts: repost marks, mentions and hashtags."""

import regex

from feedtint.cleaning.addresses import sparing_addresses
from feedtint.cleaning.gaps import cut

_NAME = (
    # "@5pm" and "@499" are a time and a price.
    r"(?!(?i:\d+(?:[ap]m|k|x|hz|fps|rs)?|rs\d*)(?![A-Za-z0-9_]))"
    # Only a space or a colon tells where a Chinese name ends, unless it is short and last.
    r"(?:(?=[A-Za-z0-9_-]{0,2}\p{Han})[\w-]{1,20}(?=[\s:：@])|\p{Han}{1,6}$"
    r"|[\p{Latin}0-9_]+"
    r"(?:@[a-z0-9-]+(?:\.[a-z0-9-]+)+|(?:\.[a-z0-9-]+)?\.(?:social|com|org|net)\b)?)"
)
_SIGN = r"(?<![A-Za-z0-9_/])@"
_REPOST = regex.compile(
    rf"(?:(?<![\w#@-])(?:[RQ]T|^rt):? ?|//|^回复)@{_NAME}(?: ?[:：])?"
    r"|^\s*[RQ]T ?:|^转发微博"
)
_MENTION = regex.compile(rf"(?:(?<!\S)(?:\.|via ))?{_SIGN}{_NAME}(?:@{_NAME})*(?:['’]s\b)?")
_MENTION_SIGN = regex.compile(rf"{_SIGN}(?={_NAME})")
_TAG = r"(?=[\d_]{0,40}\p{L})[\p{L}\p{N}_][\w]*"
_HASHTAG = regex.compile(
    # Weibo closes a topic with a second sign. "C#" and "#1" are not hashtags.
    rf"#(?:(?=[^\s#]{{1,40}}+#(?![A-Za-z]))(?=[^#]*\p{{Han}})([^#]+)#|(?<!\b[A-GJ]#)({_TAG}))"
)
_WORDLIKE = regex.compile(r"\w")


def remove_reposts(text: str) -> str:
    """Remove RT and QT marks, each with the handle that it credits."""
    marked = any(mark in text for mark in ("RT", "QT", "rt @", "//@", "回复", "转发"))
    return cut(_REPOST, text) if marked else text


def remove_mentions(text: str) -> str:
    """Remove handles. E-mail addresses stay."""
    return cut(_MENTION, text) if "@" in text else text


def unmark_mentions(text: str) -> str:
    """Keep the name in each handle, without its sign."""
    return _MENTION_SIGN.sub("", text)


def unmark_hashtags(text: str) -> str:
    """Drop the signs of hashtags, and write their underscores as spaces."""
    return _unmark_hashtags(text) if "#" in text else text


@sparing_addresses
def _unmark_hashtags(text: str) -> str:
    def words(tag: regex.Match[str]) -> str:
        start, end = tag.span()
        before = " " if start and _WORDLIKE.match(text, start - 1) else ""
        after = " " if text[end : end + 1].isalnum() else ""
        return before + " ".join((tag[1] or tag[2]).replace("_", " ").split()) + after

    return _HASHTAG.sub(words, text)
