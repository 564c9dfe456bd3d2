"""Gives news headlines the emoji an editor would, offline and with tact.

>>> import feedtint
>>> feedtint.load()("3 dead in airplane crash").text
'3 dead in airplane crash 🕯️'
"""

from feedtint.errors import FeedtintError
from feedtint.tint import Brand, Mention, Prediction, Reason, Tint
from feedtint.tinter import Tinter, load

__all__ = ["Brand", "FeedtintError", "Mention", "Prediction", "Reason", "Tint", "Tinter", "load"]
__version__ = "0.3.0"
