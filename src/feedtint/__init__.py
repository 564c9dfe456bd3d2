"""Gives news headlines the emoji an editor would, offline and with tact.

>>> import feedtint
>>> feedtint.load()("3 dead in airplane crash").text
'3 dead in airplane crash 🕯️'
"""

from feedtint.errors import FeedtintError
from feedtint.tint import Brand, Mention, Prediction, Reason, Tint
from feedtint.tinter import Tinter, load
from feedtint.version import __version__ as __version__

__all__ = ["Brand", "FeedtintError", "Mention", "Prediction", "Reason", "Tint", "Tinter", "load"]
