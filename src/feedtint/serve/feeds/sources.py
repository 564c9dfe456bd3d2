"""The feeds that the operator named, each under a name that is safe to show."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import regex

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import is_url, opened
from feedtint.formats.opml import feed_links
from feedtint.formats.reader import TIMEOUT
from feedtint.formats.rows import Origin
from feedtint.serve.feeds.privacy import without_addresses
from feedtint.serve.problems import log
from feedtint.serve.settings import Settings, named

_SITE = re.compile(r"://(?:[^/?#]*@)?(?:www\.)?([\w.-]*)")


@dataclass(frozen=True)
class Source:
    name: str
    place: str = field(repr=False)
    """An address, which may be secret, or a file."""
    found_in: Origin | None = field(default=None, repr=False)


def sources_of(settings: Settings) -> list[Source]:
    sources: dict[str, Source] = {}
    for number, (name, place) in enumerate(named(settings.feeds), 1):
        if "://" in place and not _is_address(place):
            raise FeedtintError(f"feed {name or number} is not a valid http or https address")
        source = Source(name or _name(place), place)
        if not is_url(place):
            _check_file(source)
        if sources.setdefault(source.name, source).place != place:
            raise FeedtintError(f"two feeds are called {source.name!r}; name them as NAME=FEED")
    places = {source.place for source in sources.values()}
    for place in settings.opml:
        sources |= {one.name: one for one in _listed(place) if one.place not in places}
    return list(sources.values())


def _is_address(place: str) -> bool:
    """The parser's own complaint may quote a password."""
    with suppress(httpx.InvalidURL, ValueError):
        return is_url(place) and bool(httpx.URL(place).host)
    return False


def _check_file(source: Source) -> None:
    if not Path(source.place).is_file():
        raise FeedtintError(f"the feed {source.name} is neither a file nor an http(s) address")
    if opened(source.place).kind == "opml":
        raise FeedtintError(f"{source.place} is a list of feeds; give it with --opml")


def _listed(place: str) -> Iterator[Source]:
    if "://" in place and not _is_address(place):
        raise FeedtintError("an OPML list is not at a valid http or https address")
    label = f"the OPML list at {_site(place)}" if "://" in place else place
    try:
        opml = opened(place, TIMEOUT)
        links, is_whole = feed_links(opml.data)
    except FeedtintError as error:
        raise FeedtintError(f"{label}: {without_addresses(str(error))}") from None
    if not is_whole:
        log.warning("%s: the list is cut short; feeds may be missing", label)
    for number, link in enumerate(links, 1):
        if _is_address(link):
            yield Source(_name(link), link, opml.origin)
        else:
            log.warning("%s: feed %d is passed over, as it is no web address", label, number)


def _name(place: str) -> str:
    """The name stays the same from run to run, since readers subscribe to it."""
    if "://" in place:
        return f"{_site(place)}-{hashlib.sha256(place.encode(errors='replace')).hexdigest()[:8]}"
    # To `re`, a Hindi vowel sign is no part of a word.
    return regex.sub(r"\W+", "-", Path(place.partition("?")[0]).stem).strip("-") or "feed"


def _site(address: str) -> str:
    found = _SITE.search(address)
    return found[1].lower() if found and found[1] else "feed"
