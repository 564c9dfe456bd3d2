"""Finds near-copies, leaks between two collections, and headlines about one event."""

from feedtint.dedupe.copies import find_copies, find_leaks
from feedtint.dedupe.stories import find_stories

__all__ = ["find_copies", "find_leaks", "find_stories"]
