"""Gathers posts and feed items, as they appear, into a store that every command reads."""

from feedtint.collect.collector import Collector, Counts
from feedtint.collect.filters import Filter

__all__ = ["Collector", "Counts", "Filter"]
