"""Finds whole emoji sequences in text."""

import regex

# ©, ® and ™ are ordinary text unless a selector asks for the picture.
_PICTURE = r"(?:[©®™]\ufe0f|(?![©®™])\p{Extended_Pictographic})[\ufe0f\p{Emoji_Modifier}]{0,2}"
EMOJI = regex.compile(
    r"\p{Regional_Indicator}{2}"
    r"|[0-9#*]\ufe0f?\u20e3"
    rf"|{_PICTURE}(?:[\U000e0020-\U000e007f]+|(?:\u200d{_PICTURE}){{1,4}})?"
)
_VARIATION = regex.compile(r"[\ufe0f\p{Emoji_Modifier}]")


def find_emoji(text: str) -> list[str]:
    """Return each emoji in order. A flag, a keycap or a joined sequence is one emoji."""
    return [] if text.isascii() else EMOJI.findall(text)


def bare(emoji: str) -> str:
    """Drop selectors and skin tones, so that two spellings of one emoji compare equal."""
    return _VARIATION.sub("", emoji)
