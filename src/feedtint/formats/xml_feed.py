"""RSS (0.9x, 1.0 and 2.0) and Atom."""

import re
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urljoin

from feedtint.errors import FeedtintError
from feedtint.formats.markup import Element, parse
from feedtint.formats.xml_edits import edited, removal, rewording
from feedtint.text.decoding import encoding_of
from feedtint.text.references import unescape
from feedtint.text.words import STYLED, TAG

_ITEMS = frozenset({"item", "entry"})
_DECLARED = re.compile(r"""<\?xml[^>]*encoding\s*=\s*["']([^"']*)""", re.IGNORECASE)


class XmlFeed:
    suffixes = (".xml", ".rss", ".atom", ".rdf")

    def __init__(self, data: bytes, address: str = "") -> None:
        """`address` is where the feed came from, which its links may be relative to."""
        self._data = data
        self._encoding = encoding_of(data)
        if self._encoding in ("utf-16", "utf-32"):
            self._encoding += "-le" if data.startswith(b"\xff") else "-be"
        # The byte order mark stays in the text, so that offsets count it.
        self._encoding = self._encoding.removesuffix("-sig")
        self._document = data.decode(self._encoding, "surrogateescape")
        root = _root(parse(self._document, _ITEMS))
        self._prefix = root.name.removesuffix("feed") if root.name.endswith(":feed") else ""
        self._channel = next(iter(root.elements("channel")), root)
        self._entries = _entries(root, {self._prefix + name for name in _ITEMS})
        self._base = _joined(address.partition("?")[0], root.attribute("xml:base") or "")
        feed = _title(self._child(self._channel, "title"))
        self.items = [self._item(entry) | {"feed": feed} for entry in self._entries]
        self.flaw = None if root.end is not None else "the feed is cut short; items may be missing"

    def retitled(self, titles: Sequence[str | None]) -> bytes:
        declared = _DECLARED.search(self._document, 0, 1000)
        unicode = self._encoding.startswith("utf") and (
            not declared or declared[1].lower().startswith("utf")
        )
        edits = []
        for entry, item, title in zip(self._entries, self.items, titles, strict=True):
            element, old = self._child(entry, "title", "dc:title"), item["title"]
            if title is None:
                edits.append(removal(self._document, entry))
            elif element and old and title != old:
                edits.append(rewording(self._document, element, old, title, unicode=unicode))
        return edited(self._data, self._document, self._encoding, edits)

    def _child(self, parent: Element, *names: str) -> Element | None:
        found = parent.elements(*(name if ":" in name else self._prefix + name for name in names))
        return next((one for one in found if one.end is not None and one.text()), None)

    def _item(self, entry: Element) -> dict[str, Any]:
        def value(*names: str) -> str | None:
            element = self._child(entry, *names)
            if element and any(isinstance(child, Element) for child in element.children):
                return self._document[element.start : element.end].strip()
            return element.text() if element else None

        link = value("link") or self._linked(entry)
        return {
            "id": value("guid", "id") or entry.attribute("rdf:about") or link,
            "title": _title(self._child(entry, "title", "dc:title")),
            "link": link and _joined(self._base, link),
            "published": _iso(value("pubdate", "published", "dc:date", "issued", "updated")),
            "summary": value("description", "summary"),
            "content": value("content:encoded", "content"),
        }

    def _linked(self, entry: Element) -> str | None:
        for link in entry.elements(self._prefix + "link", "atom:link"):
            if link.attribute("rel") in (None, "alternate") and link.attribute("href"):
                return link.attribute("href")
        for guid in entry.elements("guid"):
            if guid.attribute("ispermalink") != "false" and guid.text().startswith("http"):
                return guid.text()
        return None


def _root(document: Element) -> Element:
    elements = [one for one in document.children if isinstance(one, Element)]
    for element in elements:
        if element.name.rpartition(":")[2] in ("rss", "feed", "rdf", "channel"):
            return element
    found = f"it starts with <{elements[0].name}>" if elements else "it has no elements"
    raise FeedtintError(f"not an RSS or Atom feed: {found}")


def _entries(parent: Element, names: set[str]) -> list[Element]:
    """Look at any depth, since an unclosed tag above the items makes them its children."""
    return [
        entry
        for child in parent.children
        if isinstance(child, Element)
        for entry in ([child] if child.name in names else _entries(child, names))
    ]


def _title(element: Element | None) -> str | None:
    if element is None:
        return None
    text, kind = element.text(), element.attribute("type")
    if kind in ("html", "text/html") or (kind is None and STYLED.search(text)):
        text = TAG.sub("", text)
    # Character references are so often escaped twice that feed readers expect it.
    return " ".join((text if kind in ("text", "xhtml") else unescape(text)).split())


def _joined(base: str, link: str) -> str:
    with suppress(ValueError):
        return link if "://" in link else urljoin(base, link)
    return link


def _iso(date: str | None) -> str | None:
    """Rewrite an RSS date as ISO 8601. Any other spelling is passed on as it is."""
    with suppress(ValueError, OverflowError):
        return date and parsedate_to_datetime(date).isoformat()
    return date
