"""Judges how grave a text is, and what may be printed beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

from feedtint.emojis.catalogue import family, is_flag
from feedtint.text.emoji import bare
from feedtint.text.phrases import Phrases

# A playful emoji on a tragedy costs far more than a sober one on a joke, so a small chance counts.
GRAVE = 0.06
GRAVE_WITH_HARM_WORD = 0.004
SERIOUS = 0.4
CHEERFUL_IF_ORDINARY = 0.93
CANDLE_IF_GRAVE = 0.6

CANDLE = "🕯"
SOBER = family("🕯️ ⚖️ 🚨 ⚠️ 🚑 🚒 🚓 🏥 🕊️ 🎗️ 😔 😢 💔")
MOURNING = family("🕯️ ⚰️ ⚱️ 🪦 🥀")
CHEERFUL = family(
    "😀 😃 😄 😁 😆 😅 🤣 😂 🙂 🙃 😉 😊 😇 🥰 😍 🤩 😘 😗 😙 😚 ☺️ 😋 😛 😜 🤪 😝 🤑 🤗 🤭 🥳 😎 "
    "😏 😺 😸 😹 😻 🎉 🎊 🥂 🍾 🎈 👍 👏 🙌 💯 ✌️ 🤘 🥹"
)
PLAYFUL = family(
    "✨ 🎁 🎂 🎆 🎇 🌈 💃 🕺 👯 🪩 🍿 💋 💘 💕 💖 💞 💝 🦄 🤠 👻 💀 🔫 🙈 🙊 👀 😮 😲 😯 😱"
)


@dataclass(frozen=True, slots=True)
class Verdict:
    level: str
    may_cheer: bool
    may_mourn: bool
    harm_words: tuple[str, ...]

    def allows(self, emoji: str) -> bool:
        plain = bare(emoji)
        if self.level == "grave":
            return self.may_mourn if plain == CANDLE else plain in SOBER or is_flag(plain)
        if plain in CHEERFUL:
            return self.may_cheer
        return plain not in MOURNING and (self.level == "ordinary" or plain not in PLAYFUL)


class Tact:
    def __init__(self) -> None:
        lists: dict[str, list[str]] = {}
        for line in files(__package__).joinpath("harm.txt").read_text("utf-8").splitlines():
            if line.startswith("["):
                phrases = lists[line.strip("[]")] = []
            elif line and not line.startswith("#"):
                phrases += line.split(", ")
        self._harm, self._alive, self._dead = (
            Phrases(((phrase, name) for phrase in lists[name]), in_compounds=True)
            for name in ("harm", "alive", "dead")
        )

    def judge(self, words: Sequence[str], gravity: Mapping[str, float], top_emoji: str) -> Verdict:
        harm = tuple(phrase for phrase, _ in self._harm.find(words))
        if gravity["grave"] >= (GRAVE_WITH_HARM_WORD if harm else GRAVE):
            mourn = gravity["grave"] >= CANDLE_IF_GRAVE and bare(top_emoji) == CANDLE
            living = mourn and self._alive.find(words) and not self._dead.find(words)
            return Verdict("grave", False, mourn and not living, harm)
        if harm or 1 - gravity["ordinary"] >= SERIOUS:
            return Verdict("serious", False, False, harm)
        return Verdict("ordinary", gravity["ordinary"] >= CHEERFUL_IF_ORDINARY, False, harm)
