"""Groups near-copies, and finds those that two collections share."""

from collections import defaultdict
from collections.abc import Iterable

from feedtint.dedupe.candidates import candidates
from feedtint.dedupe.compare import are_copies
from feedtint.dedupe.gist import Gist, gist_of
from feedtint.dedupe.spelling import is_word
from feedtint.errors import FeedtintError
from feedtint.text.words import LONGEST_TEXT

MOST_VARIANTS = 100
"""How many texts of one group may add something to its first. Each is compared with the others."""


def find_copies(texts: Iterable[str]) -> list[int]:
    """Return, for each text, the index of the first text of its group of near-copies.

    Every text of a group is a copy of the first, so no chain joins different texts.
    A blank text is a copy of none.
    """
    seen = _Distinct()
    numbers = seen.add(texts)
    leaders = list(range(len(seen.gists)))
    variants: dict[int, list[int]] = defaultdict(list)
    for number, near in candidates(seen.gists):
        for leader in dict.fromkeys(leaders[other] for other in near):
            if not seen.are_copies(number, leader):
                continue
            # "Storm warning" is a copy of both "Storm warning #Goa" and "Storm warning #Assam".
            if _adds(seen.gists[number], seen.gists[leader]):
                others = variants[leader]
                if len(others) == MOST_VARIANTS or not all(
                    seen.are_copies(number, other) for other in others
                ):
                    continue
                others.append(number)
            leaders[number] = leader
            break
    return [row if n is None else seen.rows[leaders[n]] for row, n in enumerate(numbers)]


def find_leaks(texts: Iterable[str], against: Iterable[str]) -> list[int | None]:
    """Return, for each text, the index of a near-copy of it in `against`, or None."""
    seen = _Distinct()
    seen.add(against)
    known = len(seen.gists)
    numbers = seen.add(texts)
    sources: dict[int | None, int | None] = dict(enumerate(seen.rows[:known]))
    for number, near in candidates(seen.gists, known):
        copied = (seen.rows[other] for other in near if seen.are_copies(number, other))
        sources[number] = next(copied, None)
    return [sources.get(number) for number in numbers]


def checked(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str):
        raise FeedtintError("give a list of texts, not one string")
    texts = list(texts)
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise FeedtintError(f"text {row} is a {type(text).__name__}, not a string")
        if len(text) > LONGEST_TEXT:
            raise FeedtintError(
                f"text {row} has {len(text):,} characters; the limit is {LONGEST_TEXT:,}"
            )
    return texts


class _Distinct:
    """Numbers the different gists, and keeps the row and the text in which each was first met."""

    def __init__(self) -> None:
        self.gists: list[Gist] = []
        self.rows: list[int] = []
        self._texts: list[str] = []
        self._numbers: dict[Gist, int] = {}

    def add(self, texts: Iterable[str]) -> list[int | None]:
        return [
            self._number(text, row) if text.strip() else None
            for row, text in enumerate(checked(texts))
        ]

    def are_copies(self, a: int, b: int) -> bool:
        return are_copies(self.gists[a], self.gists[b], (self._texts[a], self._texts[b]))

    def _number(self, text: str, row: int) -> int:
        gist = gist_of(text)
        number = self._numbers.setdefault(gist, len(self.gists))
        if number == len(self.gists):
            self.gists.append(gist)
            self.rows.append(row)
            self._texts.append(text)
        return number


def _adds(gist: Gist, first: Gist) -> bool:
    """Whether a copy has more than misspellings that the first text lacks."""
    new = set(gist.body.split()).difference(first.body.split())
    return bool(gist.tags) or first.cut or any(map(is_word, new))
