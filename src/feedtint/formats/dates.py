"""Dates as people, feeds and spreadsheets spell them."""

import re
import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from feedtint.errors import FeedtintError

LONGEST = 80
# IST is India's, as for most readers of Hindi. The others are those of RSS dates, and Europe's.
_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_HOURS |= {"UT": 0, "BST": 1, "CET": 1, "CEST": 2}
_ZONES = {name: hours * 3600 for name, hours in _HOURS.items()} | {"IST": 19_800}
_UNITS = {"seconds": "s secs?", "minutes": "m mins?", "hours": "h hrs?", "days": "d", "weeks": "w"}
_AGE = re.compile(r"(?:last |past )?(\d{1,6}(?:\.\d+)?)? *([a-z]+)(?: ago)?")
_CHINESE = re.compile(r"(\d{4}) *年 *(\d+) *月 *(\d+) *[日号號]")
_EPOCH = re.compile(r"\d{9,13}(?:\.\d+)?")
_SIGNED_ZONE = re.compile(r"(?:GMT|UTC)(?=[+-]\d)")
_DAY_FIRST = re.compile(r"\d\d?\.\d\d?\.\d")
_YEAR_FIRST = re.compile(r"\d{4}\b")


def moments(value: object, now: datetime, *, day_end: bool = False) -> list[datetime]:
    """Give each moment that a value may mean, earliest first: 01/02/2027 has two, nonsense none.

    A time with no zone is local. A day with no time is its start, or with `day_end` its end.
    """
    text = str(value).strip()
    if len(text) <= LONGEST:
        with suppress(ValueError, ArithmeticError, OSError):
            found = _relative(text.lower(), now, day_end) or _spelled(text, now, day_end)
            return sorted({one if one.tzinfo else one.astimezone() for one in found})
    return []


def moment(text: str, now: datetime | None = None) -> datetime:
    """Read a date or an age that a user typed."""
    found = moments(text, now or datetime.now(UTC))
    if len(found) > 1:
        either = " or ".join(f"{one:%Y-%m-%d}" for one in found)
        raise FeedtintError(f"{text!r} may be {either}; write the one you mean")
    if not found:
        raise FeedtintError(f"{text!r} is not a date such as 2027-01-31 or an age such as 24h")
    return found[0]


def _day(now: datetime, end: bool) -> datetime:
    day = now.astimezone().date()
    return datetime.combine(day, datetime.max.time() if end else datetime.min.time())


def _relative(text: str, now: datetime, day_end: bool) -> list[datetime]:
    if text in ("today", "yesterday"):
        return [_day(now, day_end) - timedelta(days=text == "yesterday")]
    if age := _AGE.fullmatch(text):
        for unit, short in _UNITS.items():
            if re.fullmatch(f"{unit}?|{short.replace(' ', '|')}", age[2]):
                return [now - timedelta(**{unit: float(age[1] or 1)})]
    return []


def _spelled(text: str, now: datetime, day_end: bool) -> list[datetime]:
    if _EPOCH.fullmatch(text):
        seconds = float(text)
        return [datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)]
    if ":" in text:
        with suppress(ValueError):
            return [datetime.fromisoformat(text)]
    from dateutil.parser import parse

    # dateutil reads GMT+5 as POSIX does, five hours behind.
    text = _SIGNED_ZONE.sub("", _CHINESE.sub(r"\1-\2-\3 ", text))
    text = re.sub(r" *\([\w ]+\)$", "", text)
    orders = (
        [False] if _YEAR_FIRST.match(text) else [True] if _DAY_FIRST.match(text) else [False, True]
    )
    today, found = _day(now, day_end and ":" not in text), []
    for day_first in orders:
        with warnings.catch_warnings(action="ignore"):
            # What changes with the default is what the text leaves out.
            one, other = (
                parse(text, default=default, dayfirst=day_first, tzinfos=_ZONES)
                for default in (today, today.replace(2000, 1 + 2 * (today.month == 1), 1))
            )
        if one.month != other.month:
            return []
        if one.year != other.year and one.date() > today.date() + timedelta(days=1):
            one = one.replace(year=one.year - 1)
        found.append(one if day_end else one.replace(day=other.day))
    return found
