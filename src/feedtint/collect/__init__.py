"""Gathers posts and feed items, as they appear, into a store that every command reads."""

from feedtint.collect.collector import Collector
from feedtint.collect.filters import Filter
from feedtint.collect.writer import Counts

__all__ = ["Collector", "Counts", "Filter"]
