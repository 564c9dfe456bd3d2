"""RSS (0.9x, 1.0 and 2.0) and Atom."""

import re
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.formats.markup import Element, parse
from feedtint.text.decoding import encoding_of
from feedtint.text.references import unescape

_ITEMS = frozenset({"item", "entry"})
_DECLARED = re.compile(r"""<\?xml[^>]*encoding\s*=\s*["']([^"']*)""", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# An RSS title is plain text, but some publishers style it. "<dialog> explained" is not styled.
_STYLED = re.compile(r"</(?:a|b|i|em|strong|span|font|sub|sup|p|div)>|<br ?/?>", re.IGNORECASE)


class XmlFeed:
    suffixes = (".xml", ".rss", ".atom", ".rdf")

    def __init__(self, data: bytes) -> None:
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
        feed = _title(self._child(self._channel, "title"))
        self.items = [self._item(entry) | {"feed": feed} for entry in self._entries]
        self.flaw = None if root.end is not None else "the feed is cut short; items may be missing"

    def retitled(self, titles: Sequence[str]) -> bytes:
        """Insert into the original bytes, so that nothing else can change."""
        declared = _DECLARED.search(self._document, 0, 1000)
        unicode = self._encoding.startswith("utf") and (
            not declared or declared[1].lower().startswith("utf")
        )
        parts, position, offset = [], 0, 0
        for entry, item, title in zip(self._entries, self.items, titles, strict=True):
            element = self._child(entry, "title", "dc:title")
            if element and item["title"] and title != item["title"]:
                place, added = _insertion(element, item["title"], title, unicode)
                skipped = self._document[position:place].encode(self._encoding, "surrogateescape")
                parts += [self._data[offset : offset + len(skipped)], added.encode(self._encoding)]
                position, offset = place, offset + len(skipped)
        return b"".join([*parts, self._data[offset:]])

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
            "link": link,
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
    if kind in ("html", "text/html") or (kind is None and _STYLED.search(text)):
        text = _TAG.sub("", text)
    # Character references are so often escaped twice that feed readers expect it.
    return " ".join((text if kind in ("text", "xhtml") else unescape(text)).split())


def _insertion(element: Element, old: str, new: str, unicode: bool) -> tuple[int, str]:
    """Return where the addition goes, and how it is written there."""
    before = not new.startswith(old)
    added = new.removesuffix(old) if before else new.removeprefix(old)
    run = [one for one in element.texts() if one.raw.strip()][0 if before else -1]
    if not unicode:
        added = added.encode("ascii", "xmlcharrefreplace").decode()
        if run.cdata:
            outside = -len("<![CDATA[") if before else len(run.raw) + len("]]>")
            return run.start + outside, added
    inside = len(run.raw) - len(run.raw.lstrip()) if before else len(run.raw.rstrip())
    return run.start + inside, added


def _iso(date: str | None) -> str | None:
    """Rewrite an RSS date as ISO 8601. Any other spelling is passed on as it is."""
    with suppress(ValueError, OverflowError):
        return date and parsedate_to_datetime(date).isoformat()
    return date
