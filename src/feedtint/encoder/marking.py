"""Turns a text and the spans asked about into the attitude model's input."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from feedtint.encoder.tokenizer import END, START, UNKNOWN, Tokenizer
from feedtint.text.posts import split_post

PASSAGE = 94
"""The most tokens that the attitude model reads at once, besides START and END."""
NAME = "[name]"
UNMARKED, LOWER, CAPITAL = range(3)
_LONGEST_SPAN = 24


class Span(NamedTuple):
    start: int
    end: int
    hidden: bool = False
    """Read as an anonymous name, so that no brand is judged by what it is called."""


@dataclass(frozen=True, slots=True)
class Passage:
    ids: list[int]
    marks: list[int]
    spans: dict[int, slice]
    """The tokens of each span in this passage, by the span's index."""


def passages(text: str, spans: Sequence[Span], tokenizer: Tokenizer) -> list[Passage]:
    """Cover the whole text. `spans` are in order and do not overlap."""
    ids: list[int] = []
    marks: list[int] = []
    places, done = [], 0
    for start, end, hidden in spans:
        ids += tokenizer.encode(split_post(text[done:start]))
        words = [NAME] if hidden else split_post(text[start:end].lstrip("@"))
        inner = tokenizer.encode(words)[:_LONGEST_SPAN] or [UNKNOWN]
        capital = hidden or text[start:end].lstrip("@#")[:1].isupper()
        marks += [UNMARKED] * (len(ids) - len(marks)) + [CAPITAL if capital else LOWER] * len(inner)
        places.append((len(ids), len(ids) + len(inner)))
        ids += inner
        done = end
    ids += tokenizer.encode(split_post(text[done:]))
    marks += [UNMARKED] * (len(ids) - len(marks))

    found, index = [], 0
    for first, last in _cuts(ids, places, tokenizer):
        inside = {}
        while index < len(places) and places[index][0] < last:
            inside[index] = slice(places[index][0] - first + 1, places[index][1] - first + 1)
            index += 1
        found.append(
            Passage(
                [START, *ids[first:last], END], [UNMARKED, *marks[first:last], UNMARKED], inside
            )
        )
    return found


def _cuts(
    ids: Sequence[int], places: Sequence[tuple[int, int]], tokenizer: Tokenizer
) -> Iterator[tuple[int, int]]:
    """Cut after the last sentence that fits, or failing that the last clause; never in a span."""
    first = 0
    if len(ids) > PASSAGE:
        within = {token for start, end in places for token in range(start + 1, end)}
        ranks = {tokenizer.pieces[mark]: 2 if mark in ".!?" else 1 for mark in ".!?,;"}
        while len(ids) - first > PASSAGE:
            options = range(first + PASSAGE // 3, first + PASSAGE + 1)
            last = max(options, key=lambda n: (n not in within, ranks.get(ids[n - 1], 0), n))
            yield first, last
            first = last
    yield first, len(ids)
