"""Words for emoji: to read one out, and to find one."""

from collections import defaultdict
from functools import cache

import emoji as unicode_emoji

from feedtint.emojis import catalogue, keywords


def name_of(emoji: str) -> str:
    return unicode_emoji.demojize(emoji, ("", "")).replace("_", " ")


@cache
def named() -> dict[str, tuple[str, str]]:
    """Each emoji in its standard spelling, with its name and more words in the four languages."""
    words = defaultdict(list)
    for phrase, keyword in keywords.entries():
        words[keyword.emoji].append(phrase)
    for label, one in (catalogue.TOPICS | catalogue.EMOTIONS).items():
        words[one].append(label)
    return {
        one: (name_of(one), " ".join(words[one] + data.get("alias", [])))
        for one, data in unicode_emoji.EMOJI_DATA.items()
        if data["status"] == unicode_emoji.STATUS["fully_qualified"]
        and one == catalogue.qualified(one)
    }
