"""Runs steps in order, and puts the presets together from the steps' names."""

from collections.abc import Callable, Iterable, Iterator

from feedtint.cleaning import characters, pictures, posts, roots, tokens
from feedtint.cleaning.addresses import remove_links
from feedtint.cleaning.contractions import expand_contractions
from feedtint.cleaning.exports import remove_html, repair_export
from feedtint.cleaning.spelling import american_spelling
from feedtint.errors import FeedtintError

Step = Callable[[str], str]

STEPS: dict[str, Step] = {
    "exports": repair_export,
    "html": remove_html,
    "normalize": characters.normalize,
    "links": remove_links,
    "reposts": posts.remove_reposts,
    "mentions": posts.remove_mentions,
    "mention-signs": posts.unmark_mentions,
    "hashtags": posts.unmark_hashtags,
    "punctuation": characters.plain_punctuation,
    "symbols": characters.remove_symbols,
    "contractions": expand_contractions,
    "spelling": american_spelling,
    "emoji": pictures.remove_emoji,
    "emoji-names": pictures.name_emoji,
    "words": tokens.split_words,
    "stop-words": tokens.remove_stop_words,
    "stems": roots.stem,
    "lemmas": roots.lemmatize,
    "lowercase": characters.lowercase,
    "spaces": characters.tidy_spaces,
}
"""In the order that presets run them. Case is lowered late, as capitals tell names from words."""

_POST = frozenset(
    "exports html normalize links reposts mentions hashtags punctuation spaces".split()
)
PRESETS = {
    "post": _POST,
    "bag-of-words": _POST
    | set("contractions spelling emoji-names words stop-words stems lowercase".split()),
    "none": frozenset[str](),
}
EMOJI_STEPS: dict[str, set[str]] = {"keep": set(), "remove": {"emoji"}, "name": {"emoji-names"}}

_RIVALS = ({"mentions", "mention-signs"}, {"emoji", "emoji-names"}, {"stems", "lemmas"})
_ON_WORDS = {"stop-words", "stems", "lemmas"}


class Cleaner:
    """Steps run in order. A step is any function from text to text, another Cleaner included."""

    def __init__(self, *steps: Step) -> None:
        self.steps = steps

    def __call__(self, text: str) -> str:
        if not isinstance(text, str):
            raise TypeError(f"expected one text, not {type(text).__name__}; for many, use pipe")
        for step in self.steps:
            text = step(text)
        return text

    def pipe(self, texts: Iterable[str]) -> Iterator[str]:
        """Yield each text cleaned, lazily and in order."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one, call the cleaner")
        return map(self, texts)


def preset(
    name: str = "post",
    *,
    emoji: str | None = None,
    add: Iterable[str] = (),
    skip: Iterable[str] = (),
) -> Cleaner:
    """Return a preset, changed by the names in STEPS. `emoji` is keep, remove or name."""
    added, skipped = _named(add), _named(skip)
    if emoji is not None:
        added |= EMOJI_STEPS[_known(emoji, EMOJI_STEPS, "choice for emoji")]
        skipped |= {"emoji", "emoji-names"} - EMOJI_STEPS[emoji]
    if both := added & skipped:
        raise FeedtintError(f"the step {min(both)} is both asked for and left out; choose one")
    for rivals in _RIVALS:
        if rivals <= added:
            raise FeedtintError(f"{' and '.join(sorted(rivals))} exclude each other; choose one")
        if rivals & added:
            skipped |= rivals - added
    chosen = (added | PRESETS[_known(name, PRESETS, "preset")]) - skipped
    if needy := chosen & _ON_WORDS:
        if "words" in skipped:
            raise FeedtintError(f"words is needed by {' and '.join(sorted(needy))}; skip them too")
        chosen.add("words")
    return Cleaner(*(step for key, step in STEPS.items() if key in chosen))


def _named(names: Iterable[str]) -> set[str]:
    listed = names if isinstance(names, str) else ",".join(names)
    return {_known(name, STEPS, "step") for name in listed.replace(",", " ").split()}


def _known(name: str, choices: Iterable[str], kind: str) -> str:
    if name not in choices:
        raise FeedtintError(f"{name!r} is not a {kind}; choose from {', '.join(choices)}")
    return name
