"""The one reader: from the names that a user gives to rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from feedtint.errors import FeedtintError
from feedtint.formats.ahead import ahead
from feedtint.formats.inputs import (
    Input,
    downloaded,
    file_chunks,
    is_url,
    label_of,
    names_in,
    opened,
)
from feedtint.formats.item import with_posts
from feedtint.formats.json_feed import JsonFeed
from feedtint.formats.json_reader import read_json
from feedtint.formats.kinds import FORMATS, STORE_ENDINGS
from feedtint.formats.lines import decoded, numbered_lines, text_records
from feedtint.formats.opml import feed_links
from feedtint.formats.packed import unpacked
from feedtint.formats.pages import article, fetched
from feedtint.formats.rows import (
    Batch,
    Feed,
    Note,
    Problem,
    Record,
    Records,
    Source,
    batched,
    problem_of,
    rows_of,
    text_words,
    with_all,
)
from feedtint.formats.store import is_store, store_rows
from feedtint.formats.tables import table_records
from feedtint.formats.xml_feed import XmlFeed

TIMEOUT = 15.0


@dataclass(frozen=True)
class ReadOptions:
    text_column: str | None = None
    columns: Sequence[str] | None = None
    """The names for a table that has no header."""
    fetch_column: str | None = None
    """The column of links whose articles are the texts."""
    timeout: float = TIMEOUT
    fetch_later: bool = False
    """Leave the links as the texts, for `pages.fetched` to take only the rows that are chosen."""

    def __post_init__(self) -> None:
        if self.text_column and self.fetch_column:
            raise FeedtintError("give --text-column or --fetch-column, not both")

    @property
    def wanted(self) -> str | None:
        only = self.columns[0] if self.columns and len(self.columns) == 1 else None
        return self.fetch_column or self.text_column or only


def read_all(names: Iterable[str], options: ReadOptions) -> Iterator[Source]:
    """Yield every source in order. Lines are read lazily, and addresses are fetched ahead.

    Folders, zips and OPML lists give several. Bad input never raises, here or in the batches:
    it comes as a Problem, and the rest goes on.
    """
    for one in _named(names, options):
        if isinstance(one, Problem):
            yield Source(one.message.partition(": ")[0], [[one]])
        else:
            yield Source(one.name, _surviving(one), one.feed)


def read(name: str, column: str | None = None, timeout: float = TIMEOUT) -> Source:
    """Open one file, an http(s) address, or `-` for standard input. A failure raises."""
    found = _named([name], ReadOptions(column, timeout=timeout))
    source, *others = islice((one for one in found if not isinstance(one, Note)), 2)
    if others:
        raise FeedtintError(f"{label_of(name)}: holds several sources; give one")
    if isinstance(source, Problem):
        raise FeedtintError(source.message)
    return source


def read_lines(name: str) -> Source:
    """Take each line as a text, even one that is blank or looks like JSON."""
    label = label_of(name)
    lines = numbered_lines(label, decoded(label, file_chunks(name)))
    return Source(label, _surviving(Source(label, rows_of(text_records(label, lines), None))))


def _named(names: Iterable[str], options: ReadOptions) -> Iterator[Source | Problem]:
    found = chain.from_iterable(map(worth_reading, names))
    return _sources(found, partial(opened, timeout=options.timeout), options, listed=False)


def worth_reading(name: str) -> Iterator[str | Problem]:
    """A folder may hold other databases, such as that of --seen."""
    for one in names_in(name):
        is_inside = isinstance(one, str) and one != name
        if is_inside and str(one).lower().endswith(STORE_ENDINGS) and not is_store(str(one)):
            yield Note(f"{one}: passed over, as it is not a store that `feedtint collect` made")
        else:
            yield one


def _sources(
    names: Iterable[str | Problem],
    open_one: Callable[[str], Input],
    options: ReadOptions,
    *,
    listed: bool,
) -> Iterator[Source | Problem]:
    for name, result in ahead(lambda name: open_one(str(name)), names, lambda n: is_url(str(n))):
        if isinstance(name, Problem):
            yield name
            continue
        try:
            inside = unpacked(result())
        except FeedtintError as error:
            yield problem_of(label_of(name), error)
            continue
        for one in inside:
            try:
                if isinstance(one, Problem):
                    yield one
                elif one.kind == "opml" and not listed:
                    yield from _listed(one, options)
                else:
                    yield source_of(one, options, feed_only=listed)
            except FeedtintError as error:
                assert isinstance(one, Input)
                yield problem_of(one.label, error)


def _listed(opml: Input, options: ReadOptions) -> Iterator[Source | Problem]:
    links, is_whole = feed_links(opml.data)
    follow = partial(downloaded, timeout=options.timeout, found_in=opml.origin)
    yield from _sources(links, follow, options, listed=True)
    if not is_whole:
        yield Problem(f"{opml.label}: the list is cut short; feeds may be missing")


def source_of(one: Input, options: ReadOptions, *, feed_only: bool) -> Source:
    wanted = options.wanted
    content = () if one.kind == "store" else _content(one, options)
    feed = content if isinstance(content, XmlFeed | JsonFeed) else None
    if feed_only and not feed:
        raise FeedtintError("not a feed")
    records = _items(one.label, content) if isinstance(content, XmlFeed | JsonFeed) else content
    batches: Iterable[Batch]
    batches = store_rows(one, wanted) if one.kind == "store" else rows_of(records, wanted)
    if options.fetch_column:
        links = with_all(batches, origin=one.origin)
        return Source(one.label, links if options.fetch_later else fetched(links, options.timeout))
    if one.kind == "page" and "text" in text_words(wanted):
        batches = with_all(batches, kind="article")
    if feed and wanted is None:
        batches = map(with_posts, batches)
    return Source(one.label, batches, feed)


def _content(one: Input, options: ReadOptions) -> Records | XmlFeed | JsonFeed:
    if one.kind == "feed":
        try:
            return XmlFeed(one.data, one.origin.url if one.origin else "")
        except UnicodeError as error:
            raise FeedtintError(f"not text ({error})") from error
    if one.kind in ("json", "jsonl"):
        return read_json(one, options.wanted)
    if one.kind == "page":
        return [[Record(one.label, article(one))]]
    if one.kind == "opml":
        raise FeedtintError("a list inside a list is not followed")
    if one.kind == "unknown" and (one.origin or one.suffix):
        raise FeedtintError(f"not in a format that feedtint reads; give {FORMATS}")
    return table_records(one, options.wanted, options.columns)


def _items(label: str, feed: Feed) -> Records:
    yield from batched(Record(f"{label}, item {n}", item) for n, item in enumerate(feed.items, 1))
    if feed.flaw:
        yield [Problem(f"{label}: {feed.flaw}")]


def _surviving(source: Source) -> Iterator[Batch]:
    try:
        yield from source.batches
    except FeedtintError as error:
        yield [problem_of(source.name, error)]
