"""Draws a stage's posts, and varies how their names are put to the model."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from feedtint.encoder.marking import Span
from feedtint.text.words import fold
from recipes.attitudes.corpus import ORDINARY, Post, Target

SHOWN, SWAPPED, ALONE = 0.12, 0.15, 0.35


def mix(
    sets: Mapping[str, list[Post]], passes: Mapping[str, float], rng: random.Random
) -> Iterator[Post]:
    marked = [(post, target) for post in sets["written"] for target in post.targets]
    two_faced = {_name(post, target) for post, target in marked if target.label == ORDINARY}
    names = sorted({_name(post, target) for post, target in marked if target.span.hidden})
    names = [name for name in names if name.isascii() and name.isalpha()]
    for name, count in passes.items():
        posts = [post for post in sets[name] if not post.held_out]
        for post in posts * int(count) + rng.sample(posts, int(count % 1 * len(posts))):
            yield _varied(post, two_faced, names, rng)


def _name(post: Post, target: Target) -> str:
    return fold(post.text[target.span.start : target.span.end])


def _varied(post: Post, two_faced: set[str], names: Sequence[str], rng: random.Random) -> Post:
    """Brands are hidden unless they could be ordinary words. A given target is shown, and alone."""
    if not any(target.span.hidden for target in post.targets):
        alone = len(post.targets) > 1 and rng.random() < ALONE
        return replace(post, targets=[rng.choice(post.targets)]) if alone else post
    if len(post.targets) < 4 and rng.random() < SWAPPED:
        post = _swapped(post, names, rng)
        return replace(post, targets=[rng.choice(post.targets)])
    targets = [
        replace(one, span=one.span._replace(hidden=False), shown=True)
        if one.span.hidden and rng.random() < (0.85 if _name(post, one) in two_faced else SHOWN)
        else one
        for one in post.targets
    ]
    return replace(post, targets=targets)


def _swapped(post: Post, names: Sequence[str], rng: random.Random) -> Post:
    """Give each brand a made-up name, half of one real name and half of another."""
    text, targets, done, new = "", [], 0, {}
    for target in post.targets:
        start, end, hidden = target.span
        first, second = rng.choices(names, k=2)
        made_up = (first[:3] + second[len(second) // 2 :]).capitalize()
        name = new.setdefault(_name(post, target), made_up) if hidden else post.text[start:end]
        text += post.text[done:start]
        targets.append(replace(target, span=Span(len(text), len(text) + len(name))))
        text, done = text + name, end
    return replace(post, text=text + post.text[done:], targets=targets)
