"""The two tokenizers of `finetune`. Each is saved with the model, as the JSON it was made from."""

import json

from feedtint.cleaning.pictures import name_emoji
from feedtint.encoder.tokenizer import END, START, WINDOW, Tokenizer
from feedtint.errors import needs_extra
from feedtint.learn.neural.method import cut
from feedtint.text.emoji import EMOJI
from feedtint.text.posts import split_post
from feedtint.text.references import unescape


class ShippedTokens:
    def __init__(self, source: str) -> None:
        self.source = source
        self._tokenizer = Tokenizer(**json.loads(source))

    def windows(self, text: str) -> list[list[int]]:
        # The encoder has no tokens for emoji, but it knows the words of their names.
        named = EMOJI.sub(lambda one: f" {name_emoji(one[0]).strip(':').replace('_', ' ')} ", text)
        ids = self._tokenizer.encode(split_post(named))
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
        text = text if self._knows_emoji else name_emoji(text)
        first = self._tokenizer.encode(" ".join(text.split()))
        return [window.ids or [0] for window in (first, *first.overflowing)]
