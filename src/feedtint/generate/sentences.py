"""Cuts a text into the sentences that a translation model can take, and joins their English."""

from collections.abc import Iterable, Iterator

import regex

from feedtint.generate.keeping import SLOT, Masked
from feedtint.text.emoji import EMOJI
from feedtint.text.words import HAN

CLAUSE = 12
"""The least size, about three words, of what stands as a sentence on each side of an emoji."""
_TITLES = "Mr Mrs Ms Dr Prof St Rs No vs Inc Ltd डॉ डा प्रो श्री रु सं मो पं".split()
_INITIALS = "ए बी सी डी ई एफ जी एच आई जे के एल एम एन ओ पी आर एस टी यू वी".split()
_END = regex.compile(
    r"(?:[।॥。！？!?|…]++|\.{2,}+"
    r"|(?<!(?<![\p{L}\p{M}])(?:[A-Z]|\L<short>))\.(?=[\s\"'”’)\p{Han}]|$)"
    r"|(?<=[\u0900-\u097f]{2})(?<!(?<![\p{L}\p{M}])\L<short>)\.(?=[\u0900-\u097f]))"
    r"[.!?।]*+(?:[”’」』）)]|[\"'](?!\w))*+\s*+|\n\s*+",
    short=_TITLES + _INITIALS,
)
_SLOTS = regex.compile(rf"{SLOT}[{SLOT}\s]*+")
_LETTER = regex.compile(r"[\p{L}\p{M}\p{N}]")
_BREAKS = [
    regex.compile(pattern)
    for pattern in (r"[;；，：]|[,:](?!\d)", r"[\s、]", r"\p{Han}(?=\p{Han})")
]
_CLOSING = regex.compile(r"[.,!?;:)](?![\w)(])|['’]s\b")
_MARKS = str.maketrans("。।॥，、！？：；（）「」【】《》०१२३४५६७८९", '...,,!?:;()""[]""0123456789')


def sentences(text: Masked) -> Iterator[Masked]:
    """The parts add up to the whole text. Posts often end a sentence with an emoji alone."""
    for sentence in text.split(end.end() for end in _END.finditer(text.text)):
        if sentence.text:
            yield from sentence.split(_at_emoji(sentence))


def size(text: str) -> int:
    """About as many letters as the text will have in English."""
    return len(_LETTER.findall(text)) + 2 * len(HAN.findall(text))


def halves(text: str) -> tuple[str, str] | None:
    """Cut near the middle: between clauses if there are any, or else between words."""
    for pattern in _BREAKS:
        margin = len(text) // 8
        cuts = [x.end() for x in pattern.finditer(text) if margin < x.end() < len(text) - margin]
        if cuts:
            cut = min(cuts, key=lambda one: abs(2 * one - len(text)))
            return text[:cut].strip(), text[cut:].strip()
    return None


def roman_marks(text: str) -> str:
    return text.translate(_MARKS)


def joined(parts: Iterable[str]) -> str:
    """English needs spaces where Chinese had none."""
    out: list[str] = []
    for part in filter(None, parts):
        spaced = not out or out[-1][-1].isspace() or out[-1][-1] in "([“" or part[0].isspace()
        out.append(part if spaced or _CLOSING.match(part) else f" {part}")
    return "".join(out)


def _at_emoji(sentence: Masked) -> Iterator[int]:
    text, done, used = sentence.text, 0, 0
    before, after = 0, size(text)
    for run in _SLOTS.finditer(text):
        passed, count = size(text[done : run.start()]), run[0].count(SLOT)
        before, after = before + passed, after - passed
        pictured = any(EMOJI.match(x.text) for x in sentence.kept[used : used + count])
        if pictured and min(before, after) >= CLAUSE:
            before = 0
            yield run.end()
        done, used = run.end(), used + count
