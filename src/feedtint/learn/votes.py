"""Labels from readers' votes."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from feedtint.errors import FeedtintError
from feedtint.formats.rows import Row

LEVEL = 0.95
FEWEST_UNANIMOUS = 5
"""Votes that all agree have no spread, so the test would pass a single one."""
_GROUPED = re.compile(r"\d{1,3}(?:(?:[,.'’ \u00a0\u202f]\d{3})+|(?:,\d\d)+,\d{3})")
_SHORT = {"k": 1e3, "m": 1e6}
_TOTAL = re.compile(
    r"(?:grand |sub-?)?(?:totals?|sum)(?:[ _](?:count|votes|reactions))?"
    r"|[合总總小][计計]|कुल(?: योग)?|योग"
)
Offer = tuple[Row, dict[str, float]]


def count_of(name: str, value: object) -> float:
    """Read 1200, "1,200" or "1.2K". A blank or a dash is no votes."""
    text = "" if value is None else str(value).strip().lower()
    if text in ("-", "–", "—"):
        return 0
    if _GROUPED.fullmatch(text) and isinstance(value, str) and text[0] != "0":
        text = re.sub(r"\D", "", text)
    try:
        count = (
            round(float(text[:-1]) * _SHORT[text[-1]]) if text[-1:] in _SHORT else float(text or 0)
        )
    except (ValueError, OverflowError):
        count = -1
    if not 0 <= count < 1e15 or count % 1:
        raise FeedtintError(f"{name} is {str(value)[:40]!r}, which is not a count of votes")
    return count


def is_total(name: str) -> bool:
    return bool(_TOTAL.fullmatch(name.strip(" *:：").lower()))


def without_totals(offers: Sequence[Offer]) -> list[Offer]:
    """Leave out a spreadsheet's row of totals, known by its name or as the sum of all the rest."""
    named = [one for one in offers if not is_total(one[0].text)]
    sums: dict[str, float] = defaultdict(float)
    for _, votes in named:
        for label, count in votes.items():
            sums[label] += count
    halves = {label: total / 2 for label, total in sums.items()}
    # Among a very few rows, or none with a vote, that could be chance.
    telling = len(named) > 3 and any(halves.values())
    return [one for one in named if not (telling and one[1] == halves)]


def clear_winner(votes: Mapping[str, float]) -> str | None:
    """The top label, if a paired t-test over the voters puts it above the next, and so above all.

    A voter scores 1 for the top label, -1 for the next and 0 for any other.
    """
    total = sum(votes.values())
    if not total:
        return None
    top, second = sorted([*votes.values(), 0], reverse=True)[:2]
    if top == total:
        clear = total >= FEWEST_UNANIMOUS
    else:
        mean = (top - second) / total
        variance = (top + second - total * mean**2) / (total - 1)
        clear = mean > _critical(int(total) - 1) * math.sqrt(max(variance, 0) / total)
    return max(votes, key=votes.__getitem__) if clear else None


@cache
def _critical(freedom: int) -> float:
    from scipy.special import stdtrit

    # Two-sided, because the top label is picked after the votes are seen.
    return float(stdtrit(freedom, (1 + LEVEL) / 2))
