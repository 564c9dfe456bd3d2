"""Sorts dates into hours, days, weeks, months or years."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

STRAYS = 0.02
"""This share of the dates at either end is left out, if it would squeeze the rest into a corner."""
MOST_STEPS, FEWEST_ROWS = 60, 5
_LABELS = {"hour": "%H:%M", "day": "%d %b", "week": "%d %b", "month": "%b %y", "year": "%Y"}
_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 31, "year": 366}


class Timeline(NamedTuple):
    unit: str
    labels: list[str]
    places: dict[str, int]
    """The index of each date's label. Strays have none."""
    period: str


def timeline(dates: Iterable[str]) -> Timeline | None:
    """Days are as each date was written, in its own zone; hours are in the earliest one's."""
    found = sorted((datetime.fromisoformat(date), date) for date in dates)
    if not found:
        return None
    cut = int(STRAYS * len(found) + 0.5)
    span = found[-1 - cut][0] - found[cut][0]
    margin = 2 * max(span, timedelta(days=7))
    found = [x for x in found if found[cut][0] - x[0] <= margin >= x[0] - found[-1 - cut][0]]
    days = (found[-1][0] - found[0][0]) / timedelta(days=1)
    unit = _unit(days, len(found))
    if unit == "hour" and all("T00:00:00" in date for _, date in found):
        unit = "day"
    zone = found[0][0].tzinfo
    moments = {
        date: (one.astimezone(zone) if unit == "hour" else one).replace(tzinfo=None)
        for one, date in found
    }
    first, last = min(moments.values()), max(moments.values())
    starts = [_start(first, unit)]
    while starts[-1] < _start(last, unit):
        starts.append(_start(starts[-1] + timedelta(days=_DAYS[unit]), unit))
    index = {start: n for n, start in enumerate(starts)}
    return Timeline(
        f"hour ({found[0][0]:%Z})" if unit == "hour" else unit,
        [format(start, _LABELS[unit]) for start in starts],
        {date: index[_start(one, unit)] for date, one in moments.items()},
        " to ".join(dict.fromkeys(f"{one.day} {one:%b %Y}" for one in (first, last))),
    )


def _unit(days: float, count: int) -> str:
    """The finest with few enough steps and, if a coarser one would show change, enough rows."""
    for unit, coarser in pairwise(_DAYS):
        steps = days / _DAYS[unit]
        if steps <= MOST_STEPS and (count >= FEWEST_ROWS * steps or days < 3 * _DAYS[coarser]):
            return unit
    return "year"


def _start(moment: datetime, unit: str) -> datetime:
    day = datetime(moment.year, moment.month, moment.day)
    return {
        "hour": day.replace(hour=moment.hour),
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }[unit]
