"""Turns the scores of single mentions into the attitude to a brand or a target."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import regex

from feedtint.attitudes.feelings import Feeling, with_valence
from feedtint.brands.finder import Found
from feedtint.encoder.marking import Span
from feedtint.tint import Brand, Mention, Prediction

Scores = Mapping[str, float]
EMOJI_WEIGHT = 0.6
"""Beside a name, an emoji may be about something else."""
_NEXT_SENTENCE = regex.compile(r"(?:[.!?]\s|[。！？।\n])[^\p{L}]{0,40}\p{L}{2}")
_WORDLIKE = r"[[\p{L}\p{M}\p{N}]--\p{Han}]"


def best(scores: Scores) -> Prediction:
    label = max(scores, key=scores.__getitem__)
    return Prediction(label, round(scores[label], 4))


def rolled_up(mentions: Sequence[Scores]) -> Prediction:
    """The mean of the mentions' scores, each weighted by its chance of not being neutral."""
    weights = [max(1 - one["neutral"], 1e-6) for one in mentions]
    pairs = list(zip(weights, mentions, strict=True))
    return best({x: sum(w * one[x] for w, one in pairs) / sum(weights) for x in mentions[0]})


def felt(
    text: str, spans: Sequence[Span], scores: Sequence[Scores], feelings: Sequence[Feeling]
) -> Iterator[Scores]:
    """An emoji speaks of the last name before it in its sentence."""
    starts = [one.start for one in feelings]
    stops = [*(span.start for span in spans[1:]), len(text)]
    for span, stop, own in zip(spans, stops, scores, strict=False):
        if feelings and (sentence := _NEXT_SENTENCE.search(text, span.end, stop)):
            stop = sentence.end()
        near = feelings[bisect_left(starts, span.end) : bisect_left(starts, stop)]
        yield with_valence(own, near, EMOJI_WEIGHT)


def by_brand(mentions: Sequence[tuple[Found, Scores]]) -> tuple[Brand, ...]:
    groups = defaultdict(list)
    for found, scores in mentions:
        groups[found.brand].append((found, scores))
    return tuple(
        Brand(
            name,
            rolled_up([scores for _, scores in group]),
            tuple(Mention(found.start, found.end, best(scores)) for found, scores in group),
        )
        for name, group in groups.items()
    )


def occurrences(target: str, text: str) -> list[Span]:
    """Find a target as whole words in any letter case, or failing that as a word's beginning."""
    words = r"\s*".join(map(regex.escape, target.split()))
    for end in (f"(?!{_WORDLIKE})", "") if words else ():
        start = f"(?<!{_WORDLIKE})" if regex.match(_WORDLIKE, target.strip(), regex.V1) else ""
        if found := list(regex.finditer(start + words + end, text, regex.V1 | regex.IGNORECASE)):
            return [Span(*match.span()) for match in found]
    return []
