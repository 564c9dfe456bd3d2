"""New feeds, from any rows: RSS 2.0, Atom and JSON Feed 1.1."""

import html
import json
import re
import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from email.utils import format_datetime
from typing import BinaryIO
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from feedtint.formats.writer import Style, Tinted, encoded, one_line
from feedtint.formats.writers.entry import Entry, entries
from feedtint.text.emoji import EMOJI

_SITE = re.compile(r"https?://[^/?#]+", re.IGNORECASE)
_URI = re.compile(r"(?:https?|tag|urn):\S+")


def write_rss(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    items = entries(batches, style)
    module = {"xmlns:content": "http://purl.org/rss/1.0/modules/content/"}
    root = Element("rss", module, version="2.0")
    channel = SubElement(root, "channel")
    title = _title(items, style)
    site = next((found[0] for one in items if (found := _SITE.match(one.link))), "")
    for name, text in (("title", title), ("link", site), ("description", html.escape(title))):
        SubElement(channel, name).text = text
    for entry, id_ in _identified(items):
        item = SubElement(channel, "item")
        # Many readers take an RSS title that has a tag in it for HTML.
        _add(item, "title", html.escape(entry.title, False) if "<" in entry.title else entry.title)
        _add(item, "link", entry.link)
        _add(item, "guid", id_, isPermaLink="false")
        _add(item, "pubDate", format_datetime(entry.published) if entry.published else None)
        _add(item, "category", entry.topic)
        _add(item, "description", _html(entry.summary or entry.content))
        _add(item, "content:encoded", entry.summary and _html(entry.content))
    _write(root, stream)


def write_atom(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    items = entries(batches, style)
    root = Element("feed", xmlns="http://www.w3.org/2005/Atom")
    title, now = _title(items, style), datetime.now(UTC).replace(microsecond=0)
    _add(root, "title", title)
    _add(root, "id", _urn(title))
    _add(root, "updated", max((one.published or now for one in items), default=now).isoformat())
    _add(SubElement(root, "author"), "name", title)
    for entry, id_ in _identified(items):
        item = SubElement(root, "entry")
        SubElement(item, "title").text = entry.title
        _add(item, "id", id_)
        _add(item, "published", entry.published.isoformat() if entry.published else None)
        _add(item, "updated", (entry.published or now).isoformat())
        if entry.link:
            SubElement(item, "link", href=entry.link)
        if entry.topic:
            SubElement(item, "category", term=entry.topic)
        if entry.source:
            _add(SubElement(item, "source"), "title", entry.source)
        _add(item, "summary", entry.summary)
        # Atom asks for content where there is no link.
        _add(
            item,
            "content",
            _html(entry.content or ("" if entry.link else entry.title)),
            type="html",
        )
    _write(root, stream)


def write_jsonfeed(batches: Iterable[Tinted], stream: BinaryIO, style: Style) -> None:
    found, items = entries(batches, style), []
    for entry, id_ in _identified(found):
        optional = {
            "title": entry.title,
            "url": entry.link,
            "date_published": entry.published and entry.published.isoformat(),
            "summary": entry.summary,
            "tags": entry.topic and [entry.topic],
        }
        item = {"id": id_} | {key: value for key, value in optional.items() if value}
        items.append(item | {"content_text": entry.content or entry.summary or entry.title})
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": _title(found, style)}
    stream.write(encoded([json.dumps(feed | {"items": items}, ensure_ascii=False, indent=2)]))


def _title(items: list[Entry], style: Style) -> str:
    sources = {entry.source for entry in items}
    return one_line(style.title or "") or (len(sources) == 1 and sources.pop()) or "Headlines"


def _identified(items: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """Readers hide an item whose id they know, so ids must differ and stay the same by run."""
    counts: Counter[str] = Counter()
    for entry in items:
        if _URI.fullmatch(entry.id):
            id_ = entry.id
        else:
            words = "" if entry.id and entry.link else one_line(EMOJI.sub("", entry.title))
            id_ = _urn(entry.source, entry.id, entry.link, words)
        counts[id_] += 1
        yield entry, id_ if counts[id_] == 1 else _urn(id_, str(counts[id_]))


def _urn(*parts: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_URL, "\n".join(parts)).urn


def _html(text: str) -> str:
    lines = [html.escape(line, False) for line in text.splitlines()]
    return "".join(lines if len(lines) < 2 else (f"<p>{line}</p>" for line in lines))


def _add(parent: Element, name: str, text: str | None, **attributes: str) -> None:
    if text:
        SubElement(parent, name, attributes).text = text


def _write(root: Element, stream: BinaryIO) -> None:
    ElementTree.indent(root)
    stream.write(ElementTree.tostring(root, "utf-8", xml_declaration=True) + b"\n")
