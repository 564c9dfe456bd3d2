"""The two tokenizers of `finetune`. Each is saved with the model, as the JSON it was made from."""

import json

from feedtint.cleaning.pictures import name_emoji
from feedtint.encoder.tokenizer import END, START, WINDOW, Tokenizer
from feedtint.errors import needs_extra
from feedtint.learn.neural.method import cut
from feedtint.text.emoji import EMOJI
from feedtint.text.posts import split_post
from feedtint.text.references import unescape

_SPACED = str.maketrans(":_", "  ")


def spell_emoji(text: str) -> str:
    """Replace each emoji by the words of its name, which have vectors where the emoji has none."""
    if text.isascii():
        return text
    return EMOJI.sub(lambda one: f" {name_emoji(one[0]).translate(_SPACED)} ", text)


class ShippedTokens:
    def __init__(self, source: str) -> None:
        self.source = source
        self.tokenizer = Tokenizer(**json.loads(source))

    def windows(self, text: str) -> list[list[int]]:
        ids = self.tokenizer.encode(split_post(spell_emoji(text)))
        return [[START, *window, END] for window in cut(ids, WINDOW)]


class HubTokens:
    def __init__(self, source: str) -> None:
        with needs_extra("tokenizers", "a model that was tuned from a hub encoder"):
            import tokenizers

        self.source = source
        self._tokenizer = tokenizers.Tokenizer.from_str(source)
        self._knows_emoji = "😂" in self._tokenizer.decode(self._tokenizer.encode("😂").ids)

    def windows(self, text: str) -> list[list[int]]:
        text = unescape(text).encode(errors="replace").decode()
        text = text if self._knows_emoji else spell_emoji(text)
        first = self._tokenizer.encode(" ".join(text.split()))
        return [window.ids or [0] for window in (first, *first.overflowing)]
