"""OPML lists of feeds."""

from collections.abc import Iterator

from feedtint.errors import FeedtintError
from feedtint.formats.markup import Element, parse
from feedtint.text.decoding import encoding_of


def feed_links(data: bytes) -> tuple[list[str], bool]:
    """Return each feed's address once, in order, and whether the list is whole."""
    # Outlines are taken as siblings, so that an exporter's missing end tags nest nothing.
    document = parse(data.decode(encoding_of(data), "replace"), frozenset({"outline"}))
    links = list(dict.fromkeys(_links(document)))
    if not links:
        raise FeedtintError("the list has no feeds: no outline has an xmlUrl")
    return links, all(root.end is not None for root in document.elements("opml"))


def _links(parent: Element) -> Iterator[str]:
    for child in parent.children:
        if isinstance(child, Element):
            if link := (child.attribute("xmlurl") or "").strip():
                yield link
            yield from _links(child)
