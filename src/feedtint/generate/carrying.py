"""Carries what is kept through a model that may drop, repeat or misspell it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

import regex

from feedtint.generate.keeping import SLOT, Masked
from feedtint.generate.sentences import joined, roman_marks

Translate = Callable[[Iterable[str]], Mapping[str, str | None]]

MOST_MARKERS = 6
"""A sentence with more is cut at once, since a model would hardly copy them all."""
# A tag that opens a sentence is part of it where a postposition follows.
_OPENING = regex.compile(rf"[\s.]*+(?:{SLOT}(?!\s*+(?:(?:ने|को|का|की|के|से|में|पर)\b|的))[\s:：]*+)*+")
_ENDING = regex.compile(rf"(?r)(?:{SLOT}[\s.।。!！]*)*\s*$")


def carry(sentences: Sequence[Masked], translate: Translate) -> list[str | None]:
    """Translate each sentence so that all it keeps is in the English, once."""
    thirds = [_thirds(sentence) for sentence in sentences]
    bodies = dict(enumerate(body for _, body, _ in thirds))
    english: dict[int, str | None] = {}
    # Names first go in as they are, which reads best. Then numbers stand for them too.
    for with_names in (True, False):
        markers = {
            n: _markers(body, with_names)
            for n, body in bodies.items()
            if n not in english
            and 0 < len(body.kept) <= MOST_MARKERS
            and (with_names or any(x.is_name for x in body.kept))
        }
        marked = {n: _tidy(bodies[n].filled(f" {x} " for x in markers[n])) for n in markers}
        outputs = translate(marked.values())
        for n, text in marked.items():
            if restored := _restored(outputs[text], bodies[n], markers[n]):
                english[n] = restored
    # Last, the model gets only the words between what is kept, and so cannot lose any of it.
    pieces = {
        n: list(map(_tidy, x.text.split(SLOT))) for n, x in bodies.items() if n not in english
    }
    outputs = translate(piece for some in pieces.values() for piece in some)
    for n, some in pieces.items():
        parts = [outputs[piece] for piece in some]
        english[n] = None if None in parts else _woven([x or "" for x in parts], bodies[n])
    return [
        None
        if (middle := english[n]) is None
        else joined([verbatim(first), middle, verbatim(last)])
        for n, (first, _, last) in enumerate(thirds)
    ]


def verbatim(part: Masked) -> str:
    """For a part with no words to translate."""
    return Masked(roman_marks(part.text), part.kept).filled()


def _thirds(sentence: Masked) -> list[Masked]:
    """Signs at either end need not go through the model. Names there belong to the sentence."""
    slots = [n for n, character in enumerate(sentence.text) if character == SLOT]
    text = list(sentence.text)
    for slot, kept in zip(slots, sentence.kept, strict=True):
        text[slot] = "N" if kept.is_name else SLOT
    signs = "".join(text)
    opening, ending = _OPENING.match(signs), _ENDING.search(signs)
    start = opening.end() if opening else 0
    end = len(signs[: ending.start()].rstrip()) if ending else len(signs)
    return sentence.split([start, max(start, end)])


def _markers(body: Masked, with_names: bool) -> list[str]:
    text = roman_marks(body.filled())
    numbers = (str(n) for n in count(701) if str(n) not in text)
    return [x.text if x.is_name and with_names else next(numbers) for x in body.kept]


def _restored(output: str | None, body: Masked, markers: list[str]) -> str | None:
    """None unless each marker came through as often as it went in."""
    pattern = regex.compile(r"(?<!\w|\d[.,])\L<markers>(?!\w|[.,]\d)", markers=markers)
    if not output or sorted(pattern.findall(output)) != sorted(markers):
        return None
    kept = {marker: one.text for marker, one in zip(markers, body.kept, strict=True)}
    return pattern.sub(lambda marker: kept[marker[0]], output)


def _woven(parts: Sequence[str], body: Masked) -> str:
    kept = [*(one.text for one in body.kept), ""]
    return joined(x for pair in zip(parts, kept, strict=True) for x in pair)


def _tidy(text: str) -> str:
    return " ".join(text.split())
