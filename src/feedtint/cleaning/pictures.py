"""Steps that remove emoji or replace them by their names, a whole sequence at a time."""

from functools import cache

import regex

from feedtint.cleaning.gaps import cut
from feedtint.text.emoji import EMOJI, bare
from feedtint.text.words import fold

NAME = r":[a-z0-9]*[a-z][a-z0-9_]*:"

# Cutting a post short leaves half a flag, a lone skin tone or a dangling joiner.
_SCRAP = r"[\ufe0e\ufe0f\u20e3\p{Emoji_Modifier}\p{Regional_Indicator}\U000e0020-\U000e007f]"
_ONE = rf"(?:{EMOJI.pattern}|{_SCRAP})"
_WHOLE = regex.compile(rf"\u200d?{_ONE}\u200d*")
_RUN = regex.compile(rf"(?:{_WHOLE.pattern})+")
_TONE = regex.compile(r"_(?:medium-)?(?:light|medium|dark)_skin_tone")
_WORD = regex.compile(r"[a-z0-9]+")


def remove_emoji(text: str) -> str:
    """Remove emoji, leaving no joiner, skin tone or selector."""
    return text if text.isascii() else cut(_RUN, text)


def name_emoji(text: str) -> str:
    """Replace each emoji by its English name, such as `:red_heart:`, whatever its skin tone."""

    def names(run: regex.Match[str]) -> str:
        named = " ".join(map(_name, EMOJI.findall(run[0])))
        before, after = text[run.start() - 1 : run.start()], text[run.end() : run.end() + 1]
        return (" " if before.strip() else "") + named + (" " if after.strip() else "")

    return text if text.isascii() else _RUN.sub(names, text)


def _name(emoji: str) -> str:
    """An unlisted sequence is named by its parts, and a picture with no name stays."""
    key, names = bare(emoji), _names()
    return names.get(key) or " ".join(names.get(part, part) for part in key.split("\u200d"))


@cache
def _names() -> dict[str, str]:
    from emoji import EMOJI_DATA

    names: dict[str, str] = {}
    # The plain emoji comes last, so its name wins over those of its toned forms.
    for emoji in sorted(EMOJI_DATA, key=lambda one: "skin_tone" not in EMOJI_DATA[one]["en"]):
        name = _TONE.sub("", EMOJI_DATA[emoji]["en"]).replace("#", "hash").replace("*", "star")
        words = _WORD.findall(fold(name).replace("'", "").replace("&", "and"))
        names[bare(emoji)] = f":{'_'.join(words)}:"
    return names
