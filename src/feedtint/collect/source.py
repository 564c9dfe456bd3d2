"""What every source has, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from feedtint.collect.inbox import Inbox


@dataclass(frozen=True)
class Run:
    inbox: Inbox
    position: Callable[[str], Any]
    """A service's stored cursor, or None."""
    start: Callable[["Source"], None]
    note: Callable[[str], None]
    """For a mishap that is being mended."""
    problem: Callable[[str], None]
    """For one that cost rows."""
    timeout: float
    poll_seconds: float | None
    """None to read each feed once."""


class Source(ABC):
    def __init__(self, label: str) -> None:
        self.label = label
        self.reached = False
        self.settled = False
        """Whether it has come to an end that needs no more words."""
        self.junk = 0

    @abstractmethod
    def read(self, run: Run) -> None:
        """Fill the inbox until it closes. FeedtintError means that trying again is no use."""
