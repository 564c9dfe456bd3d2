"""Which emoji exist, which may be printed, and which stand for a topic or an emotion."""

from collections.abc import Iterable
from functools import cache

import emoji as unicode_emoji

from feedtint.errors import FeedtintError
from feedtint.text.emoji import EMOJI, bare

TOPICS = {
    "politics": "🏛️", "conflict": "🪖", "crime": "⚖️", "disaster": "⚠️", "weather": "🌦️",
    "environment": "🌍", "animals": "🐾", "health": "🩺", "science": "🔬", "technology": "💻",
    "gaming": "🎮", "business": "💼", "economy": "💰", "sport": "🏟️", "screen": "🎬",
    "music": "🎵", "arts": "🎭", "celebrity": "⭐", "food": "🍽️", "travel": "🧳",
    "lifestyle": "✨", "education": "🎓", "religion": "🙏", "society": "👥",
}  # fmt: skip
EMOTIONS = {
    "happy": "🎉", "warm": "😊", "amused": "😄", "surprised": "😮",
    "worried": "😟", "angry": "😠", "sad": "😢",
}  # fmt: skip


def family(emoji: str) -> frozenset[str]:
    """Return a space-separated list of emoji as a set of their bare forms."""
    return frozenset(map(bare, emoji.split()))


LEWD_OR_INSULTING = family("🖕 🍆 🍑 💦 👅 🫦 👙 🩲 💩 🤡 🤥 🤮 🤬 👎 🤦 🙄 😈 👿 👹 👺 🧌 👌")


def is_flag(emoji: str) -> bool:
    """True for a country's flag."""
    return "\U0001f1e6" <= emoji[0] <= "\U0001f1ff"


def qualified(emoji: str) -> str:
    """Return an emoji's standard spelling, without a skin tone."""
    return _qualified().get(bare(emoji), bare(emoji))


def parse(text: str, option: str) -> list[str]:
    """Return the emoji that a user wrote, fully qualified and without skin tones."""
    known = _qualified()
    found = [bare(one) for one in EMOJI.findall(text)]
    if not found or EMOJI.sub("", text).strip(" ,") or not all(one in known for one in found):
        raise FeedtintError(f"{option}: {text!r} is not emoji; paste the emoji itself, such as 🎉")
    return [known[one] for one in found]


def refused(ban: Iterable[str], newest: float | None) -> frozenset[str]:
    """Return the bare forms of all that must not be printed, whatever the text."""
    banned = {bare(one) for text in ban if text.strip() for one in parse(text, "ban")}
    if newest is not None:
        data = unicode_emoji.EMOJI_DATA
        banned |= {key for key, one in _qualified().items() if data[one]["E"] > newest}
    return LEWD_OR_INSULTING | banned


@cache
def _qualified() -> dict[str, str]:
    status = unicode_emoji.STATUS["fully_qualified"]
    return {
        bare(one): one
        for one, data in unicode_emoji.EMOJI_DATA.items()
        if data["status"] == status and "skin_tone" not in data["en"]
    }
