"""JSON Feed, versions 1 and 1.1."""

import json
from collections.abc import Sequence
from typing import Any

from feedtint.errors import FeedtintError
from feedtint.text.decoding import decode


class JsonFeed:
    suffixes = (".json",)
    flaw = None

    def __init__(self, data: bytes) -> None:
        try:
            self._feed = json.loads(decode(data))
        except (ValueError, RecursionError) as error:
            raise FeedtintError(f"not JSON: {error}") from error
        items = self._feed.get("items") if isinstance(self._feed, dict) else None
        if not isinstance(items, list):
            raise FeedtintError(
                'JSON with no "items" list is not a JSON Feed; give rows as JSON Lines, one a line'
            )
        for number, item in enumerate(items, 1):
            if not isinstance(item, dict):
                raise FeedtintError(f"item {number} is not an object")
        self.items = [self._item(item) for item in items]

    def retitled(self, titles: Sequence[str]) -> bytes:
        items = [
            item | {"title": title} if title and isinstance(item.get("title"), str) else item
            for item, title in zip(self._feed["items"], titles, strict=True)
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
