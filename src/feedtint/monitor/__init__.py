"""Brand monitoring from end to end: posts and articles in, rows and a report out."""

from feedtint.monitor.running import run
from feedtint.monitor.settings import Settings
from feedtint.monitor.summary import Summary

__all__ = ["Settings", "Summary", "run"]
