"""JSON Feed, versions 1 and 1.1."""

import json
from collections.abc import Sequence
from typing import Any

from feedtint.errors import FeedtintError


def is_feed(document: dict[str, Any]) -> bool:
    return "version" in document and isinstance(document.get("items"), list)


class JsonFeed:
    suffixes = (".json",)
    flaw = None

    def __init__(self, document: dict[str, Any]) -> None:
        self._feed, items = document, document["items"]
        for number, item in enumerate(items, 1):
            if not isinstance(item, dict):
                raise FeedtintError(f"item {number} is not an object")
        self.items = [self._item(item) for item in items]

    def retitled(self, titles: Sequence[str | None]) -> bytes:
        items = [
            item | {"title": title} if title and item.get("title") else item
            for item, title in zip(self._feed["items"], titles, strict=True)
            if title is not None
        ]
        text = json.dumps(self._feed | {"items": items}, ensure_ascii=False, indent=2)
        return f"{text}\n".encode(errors="backslashreplace")

    def _item(self, item: dict[str, Any]) -> dict[str, Any]:
        return {
            "id": None if item.get("id") is None else str(item["id"]),
            "title": item.get("title"),
            "link": item.get("url") or item.get("external_url"),
            "published": item.get("date_published") or item.get("date_modified"),
            "summary": item.get("summary"),
            "content": item.get("content_html") or item.get("content_text"),
            "feed": self._feed.get("title"),
        }
