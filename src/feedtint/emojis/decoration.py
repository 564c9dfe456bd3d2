"""The emoji fields of a result: what is printed, where, and why."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from feedtint.emojis.choice import Chooser
from feedtint.emojis.explanation import explain
from feedtint.emojis.placement import is_tinted, place
from feedtint.emojis.tact import Verdict
from feedtint.encoder.reading import Reading
from feedtint.options import Kind, Options
from feedtint.text.articles import title_end
from feedtint.tint import Prediction

CANDIDATES = 5
Read = Callable[[Sequence[Sequence[str]]], list[Reading]]


class Decorator:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._chooser = Chooser(options)

    def fields(
        self,
        text: str,
        words: Sequence[str],
        reading: Reading,
        verdict: Verdict,
        kind: Kind,
        read: Read,
    ) -> dict[str, Any]:
        """An article's emoji go beside its title."""
        edge = title_end(text) if kind == "article" else len(text)
        title, chosen = text[:edge], []
        if not is_tinted(title):
            chosen = self._chooser.choose(title, words, reading, verdict, post=kind == "post")
        emoji = tuple(reason.emoji for reason in chosen if reason.emoji)
        ranked = reading.get("house", reading["emoji"])
        fields = {
            "text": place(title, emoji, self._options.position) + text[edge:],
            "emoji": emoji,
            "candidates": tuple(Prediction(*one) for one in islice(ranked.items(), CANDIDATES)),
        }
        if self._options.explain:
            fields["explanation"] = explain(read, words, reading, verdict, chosen)
        return fields
