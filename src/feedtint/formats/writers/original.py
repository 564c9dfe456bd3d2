"""Writes a feed back as it came, but for its titles and the items left out."""

import html
import json
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from feedtint.formats.markup import Element
from feedtint.formats.rows import Feed, Row
from feedtint.formats.writer import Style, Tinted, encoded
from feedtint.formats.writers.entry import one_line, shown_title
from feedtint.formats.xml_feed import XmlFeed


def write_original(
    batches: Iterable[Tinted], stream: BinaryIO, style: Style, feed: Feed, rows: Sequence[Row]
) -> None:
    titles = {
        row.place: shown_title(row, tint, style.shown) for one in batches for row, tint in one
    }
    stream.write(edited(feed, [titles.get(row.place) for row in rows]))


def edited(feed: Feed, titles: Sequence[str | None]) -> bytes:
    """Give each item its title, or with None leave it out."""
    old = [item["title"] for item in feed.items]
    if not isinstance(feed, XmlFeed):
        document = json.loads(feed.retitled([title or "" for title in titles]))
        pairs = zip(document["items"], titles, strict=True)
        document["items"] = [item for item, title in pairs if title is not None]
        return encoded([json.dumps(document, ensure_ascii=False, indent=2)])
    extended = [
        new if new and _extends(was, new) else was for was, new in zip(old, titles, strict=True)
    ]
    changes = {
        index: new
        for index, (now, new) in enumerate(zip(extended, titles, strict=True))
        if new is None or (now and new != now)
    }
    data = feed.retitled(extended)
    return _Editor(data).changed(changes) if changes else data


def _extends(old: str | None, new: str) -> bool:
    """`retitled` inserts an addition as it is, so it must hold no markup."""
    if not old or not (new.startswith(old) or new.endswith(old)):
        return False
    return not re.search(r"[<>&\0-\x1f\ud800-\udfff]", new.replace(old, "", 1))


class _Editor(XmlFeed):
    def changed(self, changes: dict[int, str | None]) -> bytes:
        """Cut and splice the original bytes, so that nothing else can change."""
        parts, position, offset = [], 0, 0
        for index, title in changes.items():
            entry = self._entries[index]
            if title is None:
                start, end = self._span(entry)
                start, new = position + len(self._document[position:start].rstrip()), ""
            elif element := self._child(entry, "title", "dc:title"):
                start, end = self._span(element)
                name = self._document[start + 1 : start + 1 + len(element.name)]
                new = f"<{name}>{html.escape(one_line(title), False)}</{name}>"
            else:
                continue
            kept, cut = self._size(position, start), self._size(start, end)
            new = new.encode("ascii", "xmlcharrefreplace").decode()
            parts += [self._data[offset : offset + kept], new.encode(self._encoding)]
            position, offset = end, offset + kept + cut
        return b"".join([*parts, self._data[offset:]])

    def _size(self, start: int, end: int) -> int:
        return len(self._document[start:end].encode(self._encoding, "surrogateescape"))

    def _span(self, element: Element) -> tuple[int, int]:
        """From the start tag to the end tag, which a malformed feed may lack."""
        end = len(self._document) if element.end is None else element.end
        closing = re.compile(rf"</{re.escape(element.name)}\s*>", re.IGNORECASE)
        found = closing.match(self._document, end)
        return self._document.rfind("<", 0, element.start), found.end() if found else end
