"""The dates of one source's rows."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from feedtint.formats.dates import moments
from feedtint.formats.item import Item
from feedtint.formats.rows import Row, text_column

_NUMERIC = re.compile(r"(\d\d?)[/-](\d\d?)[/-]\d")
# A spreadsheet's count of days, from 1982 to 2064.
_SERIAL = re.compile(r"[3-5]\d{4}(?:\.\d+)?")
_DAY_ZERO = datetime(1899, 12, 30)


class Dates:
    """01/02/2027 is read in the order that the source's other dates, such as 13/02/2027, show."""

    def __init__(self, rows: Sequence[Row], column: str | None) -> None:
        self._column, self._now = column, datetime.now(UTC)
        self._known: dict[str, list[datetime]] = {}
        pairs = filter(None, (_NUMERIC.match(self._written(row)) for row in rows))
        self._day_places = {place for pair in pairs for place in (1, 2) if int(pair[place]) > 12}
        self._faults: list[str] = []

    def __call__(self, row: Row) -> str | None:
        if not (text := self._written(row)):
            return None
        if _SERIAL.fullmatch(text):
            text = (_DAY_ZERO + timedelta(seconds=round(float(text) * 86_400))).isoformat()
        if text not in self._known:
            self._known[text] = moments(text, self._now)
        found = self._known[text]
        if len(found) > 1 and len(self._day_places) == 1 and (pair := _NUMERIC.match(text)):
            found = [one for one in found if one.day == int(pair[min(self._day_places)])]
        if len(found) == 1:
            return found[0].isoformat(timespec="seconds")
        either = " or ".join(f"{one:%Y-%m-%d}" for one in found)
        fault = f"may be {either}; write the year first" if found else "is not a date"
        self._faults.append(f"{row.place}: {text[:80]!r} {fault}")
        return None

    @property
    def fault(self) -> str | None:
        """One message for all the dates that could not be read."""
        if not self._faults:
            return None
        others = len(self._faults) - 1
        return f"{self._faults[0]}. It{f' and {others:,} more' * bool(others)} stayed undated"

    def _written(self, row: Row) -> str:
        if self._column is None:
            return Item(row)["published"]
        if name := text_column(row.fields, self._column):
            return "" if row.fields[name] is None else str(row.fields[name]).strip()
        # A feed among the tables still has its own dates.
        return item["published"] if (item := Item(row)).from_feed else ""
