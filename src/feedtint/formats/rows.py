"""What every reader gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from feedtint.errors import FeedtintError
from feedtint.text.words import LONGEST_TEXT

TEXT_COLUMNS = ("text", "title", "headline", "tweet")


@dataclass(frozen=True, slots=True)
class Row:
    fields: dict[str, Any]
    text: str
    json: str | None = None
    """The row as it was written, which keeps every digit of its numbers."""
    place: str = ""
    """Such as `news.csv, line 7`."""
    kind: Literal["article"] | None = None
    """Set for a page or a fetched article, whose text is its title, a blank line and its body."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A part of the input that could not be used. The rest goes on."""

    message: str


Batch = Sequence[Row | Problem]


class Feed(Protocol):
    @property
    def items(self) -> Sequence[dict[str, Any]]:
        """Each has id, title, link, published, summary, content and feed."""

    @property
    def suffixes(self) -> tuple[str, ...]:
        """The endings of a file name that ask for this kind of feed."""

    @property
    def flaw(self) -> str | None:
        """Why some items may be missing."""

    def retitled(self, titles: Sequence[str]) -> bytes:
        """Return the feed with these titles, each the old one with something before or after."""


@dataclass(frozen=True)
class Source:
    name: str
    batches: Iterable[Batch]
    feed: Feed | None = None


def text_column(fields: dict[str, Any], wanted: str | None) -> str | None:
    """Find the named column, or the first of the usual ones, in any letter case."""
    if wanted in fields:
        return wanted
    columns = {name.strip().lower(): name for name in fields}
    names = TEXT_COLUMNS if wanted is None else (wanted.strip().lower(),)
    return next((columns[name] for name in names if name in columns), None)


def no_column(place: str, fields: dict[str, Any], wanted: str | None) -> FeedtintError:
    missing = "no text column" if wanted is None else f"no column {wanted!r}"
    return FeedtintError(
        f"{place}: {missing} among {', '.join(map(repr, fields)) or 'none'}; "
        "name one with --text-column"
    )


def row_of(
    place: str, fields: dict[str, Any], value: object, json: str | None = None
) -> list[Row | Problem]:
    """A row whose text is unusable is named, and still comes out, untinted."""
    if value is None or (isinstance(value, str) and len(value) <= LONGEST_TEXT):
        return [Row(fields, value or "", json, place)]
    if isinstance(value, int | float):
        return [Row(fields, str(value), json, place)]
    fault = (
        f"has {len(value):,} characters; the limit is {LONGEST_TEXT:,}"
        if isinstance(value, str)
        else f"is a {type(value).__name__}, not a string"
    )
    return [Problem(f"{place}: the text {fault}"), Row(fields, "", json, place)]
