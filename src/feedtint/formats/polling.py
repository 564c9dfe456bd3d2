"""Fetches one address again and again, as a polite feed reader does."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar

from feedtint.formats.fetch import Declined, Revisit, fetch
from feedtint.formats.inputs import Input, label_of, whole
from feedtint.formats.reader import TIMEOUT
from feedtint.formats.rows import Origin

FIRST_RETRY = 30.0
LONGEST_RETRY_AFTER = 7 * 86_400.0
Read = TypeVar("Read")


class Poller:
    def __init__(
        self, link: str, every: float, timeout: float = TIMEOUT, found_in: Origin | None = None
    ) -> None:
        self.pause = every
        """The seconds to wait after a poll, whether or not it failed."""
        self._link, self._every, self._timeout, self._found_in = link, every, timeout, found_in
        self._revisit = Revisit()
        self._retry = FIRST_RETRY

    def poll(self, read: Callable[[Input], Read]) -> Read | None:
        """Return what `read` makes of the content, or None where it has not changed.

        A failure raises FeedtintError. What `read` refuses is asked for in full the next time.
        """
        revisit = Revisit(self._revisit.conditions)
        self.pause = min(self._retry, self._every)
        self._retry = 2 * self.pause
        try:
            with fetch(self._link, self._timeout, self._found_in, revisit) as (origin, _, chunks):
                data = whole(chunks)
            found = read(Input(label_of(self._link), "", iter([data]), origin))
        except Declined as answer:
            if answer.status != 304 or not revisit.conditions:
                usual = self._every if answer.status < 500 else self.pause
                self.pause = max(usual, min(_seconds(answer.retry_after), LONGEST_RETRY_AFTER))
                raise
            found = None
        self._revisit, self._retry, self.pause = revisit, FIRST_RETRY, self._every
        return found


def _seconds(retry_after: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdigit():
            return float(retry_after)
        date = parsedate_to_datetime(retry_after)
        return (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return 0
