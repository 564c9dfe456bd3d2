"""Which posts and items are kept."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import regex

from feedtint.collect.events import Event, Saving, Withdrawal
from feedtint.errors import FeedtintError
from feedtint.formats.html_text import plain
from feedtint.options import Kind
from feedtint.text.emoji import find_emoji
from feedtint.text.phrases import Phrases
from feedtint.text.posts import split_post
from feedtint.text.words import split
from feedtint.tinter import Tinter, load

_SCRIPTS = {"en": "Latin", "hi": "Devanagari", "hi-Latn": "Latin", "zh": "Han", "other": "L"}
_LANGUAGES = {code.lower(): code for code in _SCRIPTS}
_LANGUAGES |= {"english": "en", "hindi": "hi", "hinglish": "hi-Latn", "chinese": "zh"}


class Filter:
    def __init__(
        self,
        *,
        languages: Iterable[str] = (),
        words: Iterable[str] = (),
        has_emoji: bool = False,
        threads: int | None = None,
    ) -> None:
        """A text must be in one of the languages, and have one of the words or phrases."""
        self._languages = set(map(_language, _many(languages)))
        self._scripts = regex.compile("|".join(rf"\p{{{_SCRIPTS[x]}}}" for x in self._languages))
        wanted = _many(words)
        for word in wanted:
            if not split(word):
                raise FeedtintError(f"{word!r} has no word to look for; links and emoji are none")
        self._phrases = Phrases(((x, x) for x in wanted), in_compounds=True) if wanted else None
        self._has_emoji, self._threads = has_emoji, threads

    def __call__(self, events: Sequence[Event]) -> list[Event]:
        """Give every event, since each moves the cursor, but without the posts that fail."""
        savings = {
            n: event.change
            for n, event in enumerate(events)
            if isinstance(event.change, Saving) and self._passes(event.change)
        }
        kept = self._in_languages(savings) if self._languages else savings.keys()
        return [event if n in kept else _without_post(event) for n, event in enumerate(events)]

    def _passes(self, saving: Saving) -> bool:
        """The checks that need no model."""
        text = saving.text
        if not text.strip() or (self._has_emoji and not find_emoji(text)):
            return False
        if not self._scripts.search(text):
            return False
        if not self._phrases:
            return True
        if isinstance(summary := saving.fields.get("summary"), str):
            text = f"{text}\n{plain(summary)}"
        find = self._phrases.find
        # "world cup" is in #WorldCup.
        return bool(find(split(text)) or ("#" in text and find(split_post(text))))

    def _in_languages(self, savings: dict[int, Saving]) -> set[int]:
        """A service's tags follow the author's settings, and none of them says Hinglish."""
        kept = set()
        kinds: tuple[Kind, ...] = ("post", "headline")
        for kind in kinds:
            alike = [n for n, one in savings.items() if _is_post(one) == (kind == "post")]
            if alike:
                tints = self._tinter.pipe([savings[n].text for n in alike], kind=kind)
                found = zip(alike, tints, strict=True)
                kept |= {n for n, tint in found if tint.language in self._languages}
        return kept

    @cached_property
    def _tinter(self) -> Tinter:
        return load(fields=(), threads=self._threads)


def _is_post(saving: Saving) -> bool:
    return "text" in saving.fields


def _without_post(event: Event) -> Event:
    change = event.change
    if not isinstance(change, Saving):
        return event
    # A feed gives its items again at each poll, and an earlier run may have had another filter.
    is_edit = change.version and _is_post(change)
    return Event(Withdrawal(change.key, change.version) if is_edit else None, event.cursor)


def _many(values: Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def _language(name: str) -> str:
    if code := _LANGUAGES.get(name.strip().lower().replace("_", "-")):
        return code
    raise FeedtintError(f"the language {name!r} is not one of {', '.join(_SCRIPTS)}")
