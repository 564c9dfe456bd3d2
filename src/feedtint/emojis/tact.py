"""Judges how grave a text is, and what may be printed beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from feedtint.emojis.catalogue import family, is_flag
from feedtint.encoder.reading import Reading
from feedtint.text.emoji import bare
from feedtint.text.phrases import Phrases

# A playful emoji on a tragedy costs far more than a sober one on a joke, so a small chance counts.
GRAVE = 0.07
GRAVE_WITH_HARM_WORD = 0.004
SERIOUS = 0.4
CHEERFUL_IF_ORDINARY = 0.97
CANDLE_IF_GRAVE = 0.6
CANDLE_WITH_DEATH_WORD = 0.15
CANDLE_ALONE = 0.5
DEEP_SHARE = 0.7

CANDLE = "🕯️"
SOBER = family("🕯️ ⚖️ 🚨 ⚠️ 🚑 🚒 🚓 🏥 🕊️ 🎗️ 😔 😢 💔")
MOURNING = family("🕯️ ⚰️ ⚱️ 🪦 🥀")
CHEERFUL = family(
    "😀 😃 😄 😁 😆 😅 🤣 😂 🙂 🙃 😉 😊 😇 🥰 😍 🤩 😘 😗 😙 😚 ☺️ 😋 😛 😜 🤪 😝 🤑 🤗 🤭 🥳 😎 "
    "😏 😺 😸 😹 😻 🎉 🎊 🥂 🍾 🎈 👍 👏 🙌 💯 ✌️ 🤘 🥹"
)
PLAYFUL = family(
    "✨ 🎁 🎂 🎆 🎇 🌈 💃 🕺 👯 🪩 🍿 💋 💘 💕 💖 💞 💝 🦄 🤠 👻 💀 🔫 🗿 🙈 🙊 👀 😮 😲 😯 😱"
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
            return self.may_mourn if plain == bare(CANDLE) else plain in SOBER or is_flag(plain)
        if plain in CHEERFUL:
            return self.may_cheer
        return plain not in MOURNING and (self.level == "ordinary" or plain not in PLAYFUL)


def blended(light: Reading, deep: Reading) -> dict[str, float]:
    """A post's gravity: the weighted geometric mean of the two models', which err apart."""
    mixed = {
        level: (light["gravity"][level] + 1e-4) ** (1 - DEEP_SHARE) * score**DEEP_SHARE
        for level, score in deep["gravity"].items()
    }
    return {level: round(score / sum(mixed.values()), 4) for level, score in mixed.items()}


class Tact:
    def __init__(self) -> None:
        lists: dict[str, list[str]] = {}
        for line in files(__package__).joinpath("harm.txt").read_text("utf-8").splitlines():
            if line.startswith("["):
                phrases = lists[line.strip("[]")] = []
            elif line and not line.startswith("#"):
                phrases += line.split(", ")
        self._harm = Phrases(((one, "harm") for one in lists["harm"]), in_compounds=True)
        # One table, so that "close to death" is not also read as "death".
        fates = ((one, fate) for fate in ("alive", "dead") for one in lists[fate])
        self._fates = Phrases(fates, in_compounds=True)

    def judge(self, words: Sequence[str], reading: Reading) -> Verdict:
        gravity = reading["gravity"]
        harm = tuple(phrase for phrase, _ in self._harm.find(words))
        if gravity["grave"] >= (GRAVE_WITH_HARM_WORD if harm else GRAVE):
            return Verdict("grave", False, self._someone_died(words, reading), harm)
        if harm or 1 - gravity["ordinary"] >= SERIOUS:
            return Verdict("serious", False, False, harm)
        return Verdict("ordinary", gravity["ordinary"] >= CHEERFUL_IF_ORDINARY, False, harm)

    def _someone_died(self, words: Sequence[str], reading: Reading) -> bool:
        """The model must be surer of the candle where no word names a death."""
        fates = {fate for _, fate in self._fates.find(words)}
        if reading["gravity"]["grave"] < CANDLE_IF_GRAVE or fates == {"alive"}:
            return False
        return reading["emoji"].get(CANDLE, 0) >= (
            CANDLE_WITH_DEATH_WORD if fates else CANDLE_ALONE
        )
