"""GET /page/stories: the newest items of all the feeds, each with the number of its story."""

from datetime import datetime
from typing import Any

from anyio import to_thread
from fastapi import APIRouter, Response

from feedtint.dedupe import find_stories
from feedtint.serve.page.state import Kept
from feedtint.serve.routes.base import Served, as_json
from feedtint.serve.routes.dedupe import LOADING

MOST_ITEMS = 2000
_SHOWN = ("language", "emoji", "topic", "gravity", "reader_emotion", "brands")
router = APIRouter()


@router.get("/page/stories")
async def stories(service: Served, kept: Kept) -> Response:
    """A feed that has not answered yet holds up no other."""
    feeds = service.feeds.values()
    states = [
        {"name": x.name, "title": x.title, "problem": x.problem, "waiting": not x.tried.is_set()}
        for x in feeds
    ]
    found = [(feed.name, item) for feed in feeds if feed.copy for item in feed.copy.items]
    items = await to_thread.run_sync(_newest, found)
    texts = [item["text"] for item in items]
    async with kept.grouping:
        if kept.stories[0] != texts:
            kept.stories = texts, await service.batcher.whole(find_stories, texts, setup=LOADING)
        grouped = [item | {"story": n} for item, n in zip(items, kept.stories[1], strict=True)]
    body = await to_thread.run_sync(as_json, {"feeds": states, "items": grouped, "all": len(found)})
    return Response(body, media_type="application/json", headers={"Cache-Control": "no-store"})


def _newest(found: list[tuple[str, dict[str, Any]]]) -> list[dict[str, Any]]:
    def moment(pair: tuple[str, dict[str, Any]]) -> float:
        published = pair[1]["published"]
        return datetime.fromisoformat(published).timestamp() if published else float("-inf")

    worded = (pair for pair in found if pair[1]["title"] or pair[1]["summary"])
    return [
        {
            "feed": name,
            # A post has no title.
            "text": item["title"] or item["summary"],
            "summary": item["title"] and item["summary"],
            "link": item["link"],
            "published": item["published"],
            "tint": {key: item["tint"][key] for key in _SHOWN},
        }
        for name, item in sorted(worded, key=moment, reverse=True)[:MOST_ITEMS]
    ]
