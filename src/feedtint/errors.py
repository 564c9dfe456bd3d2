"""The one exception that feedtint raises for bad input, or for a missing extra."""

from collections.abc import Iterator
from contextlib import contextmanager


class FeedtintError(ValueError):
    """Bad input or options. The message gives the value, its place and the way out."""


@contextmanager
def needs_extra(extra: str, job: str) -> Iterator[None]:
    """Around the imports of an extra: a missing one gives its install command."""
    try:
        yield
    except ImportError as error:
        raise FeedtintError(
            f"{job} needs an extra ({error}); in a checkout of feedtint, run: "
            f'pip install ".[{extra}]"'
        ) from error
