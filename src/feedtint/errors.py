"""The one exception that feedtint raises for bad input."""


class FeedtintError(ValueError):
    """Bad input or options. The message gives the value, its place and the way out."""
