"""Chooses the items that a bot or a newsletter passes on."""

from feedtint.selection.seen import Seen
from feedtint.selection.selection import Selection

__all__ = ["Seen", "Selection"]
