"""What every reader gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from feedtint.errors import FeedtintError
from feedtint.text.words import LONGEST_TEXT

TEXT_COLUMNS = ("text", "title", "headline", "tweet")
BATCH = 2000
BATCH_CELLS = 500_000
Item = TypeVar("Item")


@dataclass(frozen=True)
class Origin:
    """Where downloaded content came from, which decides where its links may lead."""

    url: str
    public: bool


@dataclass(frozen=True, slots=True)
class Row:
    fields: dict[str, Any]
    text: str
    json: str | None = None
    """The row as it was written, which keeps every digit of its numbers."""
    place: str = ""
    """Such as `news.csv, line 7`."""
    kind: Literal["article", "post"] | None = None
    """Set for a page or a fetched article, whose text is its title, a blank line and its body."""
    origin: Origin | None = None
    """Set for a downloaded row whose text is a link that is still to be fetched."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A part of the input that could not be used. The rest goes on."""

    message: str


class Note(Problem):
    """A part that was passed over and may well not be data. It is named, but is no failure."""


Batch = Sequence[Row | Problem]


class Record(NamedTuple):
    """A row whose text is not yet chosen."""

    place: str
    fields: dict[str, Any]
    json: str | None = None
    usable: bool = True
    """False where its cells may be in the wrong columns. It still comes out, with no text."""


Records = Iterable[Sequence[Record | Problem]]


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

    def retitled(self, titles: Sequence[str | None]) -> bytes:
        """Return the feed with these titles, and without the items that have None."""


@dataclass(frozen=True)
class Source:
    name: str
    batches: Iterable[Batch]
    feed: Feed | None = None


def problem_of(label: str, error: FeedtintError) -> Problem:
    named = str(error).startswith((f"{label}:", f"{label},"))
    return Problem(str(error) if named else f"{label}: {error}")


def text_words(wanted: str | None) -> tuple[str, ...]:
    return TEXT_COLUMNS if wanted is None else (wanted.strip().lower(),)


def text_column(fields: dict[str, Any], wanted: str | None) -> str | None:
    """Find the named column, or the first of the usual ones, in any letter case."""
    if wanted in fields:
        return wanted
    columns = {name.strip().lower(): name for name in reversed(fields)}
    return next((columns[name] for name in text_words(wanted) if name in columns), None)


def cell(fields: dict[str, Any], column: str) -> Any:
    """A column's value, under its name in any letter case."""
    return fields.get(text_column(fields, column) or column)


def no_column(place: str, names: Iterable[str], wanted: str | None) -> FeedtintError:
    among = ", ".join(repr(name if len(name) < 60 else f"{name[:57]}...") for name in names)
    if wanted is not None:
        return FeedtintError(f"{place}: no column {wanted!r} among {among or 'none'}")
    return FeedtintError(
        f"{place}: no text column among {among or 'none'}; name one with --text-column"
    )


def rows_of(batches: Records, wanted: str | None) -> Iterator[Batch]:
    """The first record that has a text column settles which it is."""
    column = None
    for batch in batches:
        if column is None:
            records = [one for one in batch if isinstance(one, Record)]
            found = (text_column(one.fields, wanted) for one in records)
            column = next(filter(None, found), None)
            if records and not column:
                raise no_column(records[0].place, records[0].fields, wanted)
        rows: list[Row | Problem] = []
        for one in batch:
            if isinstance(one, Problem):
                rows.append(one)
            elif key := text_column(one.fields, column) or text_column(one.fields, wanted):
                text = one.fields[key]
                if text in ("", None) and wanted is None:
                    # A link post has only a title, and joined files may differ in their columns.
                    rest = {name: cell for name, cell in one.fields.items() if cell}
                    text = rest.get(text_column(rest, None) or key)
                rows += row_of(one.place, one.fields, text if one.usable else None, one.json)
            else:
                rows += [
                    Problem(f"{one.place}: no column {column!r}"),
                    Row(one.fields, "", one.json, one.place),
                ]
        yield rows


def batched(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    """What was read before an error is still given. A very wide table has shorter batches."""
    batch: list[Item] = []
    cells = 0
    try:
        for item in items:
            batch.append(item)
            cells += len(item.fields) if isinstance(item, Record) else 0
            if len(batch) == size or cells > BATCH_CELLS:
                yield batch
                batch, cells = [], 0
    except FeedtintError:
        yield batch
        raise
    if batch:
        yield batch


def batches_in(sources: Iterable[Source]) -> Iterator[Batch]:
    return chain.from_iterable(source.batches for source in sources)


def usable(batches: Iterable[Batch], tell: Callable[[Problem], None]) -> Iterator[list[Row]]:
    """Tell each batch's problems, and give its rows."""
    for batch in batches:
        rows = [row for row in batch if isinstance(row, Row)]
        if len(rows) < len(batch):
            for problem in batch:
                if isinstance(problem, Problem):
                    tell(problem)
        if rows:
            yield rows


def with_all(batches: Iterable[Batch], **changes: Any) -> Iterator[Batch]:
    for batch in batches:
        yield [replace(one, **changes) if isinstance(one, Row) else one for one in batch]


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
