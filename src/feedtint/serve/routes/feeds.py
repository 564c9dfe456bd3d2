"""The tinted feeds, for feed readers and as JSON."""

from datetime import datetime
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from fastapi import HTTPException, Request, Response

from feedtint.serve.feeds.copy import Copy
from feedtint.serve.feeds.feed import Feed
from feedtint.serve.guard import FEEDS, feed_key
from feedtint.serve.routes.base import Answer, Served, json_router
from feedtint.serve.service import Service

# A feed is another site's markup, and must run no script as this site.
_INERT = {"Content-Security-Policy": "sandbox; default-src 'none'"}
router = json_router()


class FeedState(Answer):
    name: str
    title: str
    url: str
    """Where a feed reader subscribes."""
    items: int
    checked: datetime | None
    """When the source last answered well."""
    problem: str | None
    """Why the last poll failed."""


class FeedList(Answer):
    feeds: list[FeedState]


class FeedItems(Answer):
    items: list[dict[str, Any]]
    """Each has id, title, link, published, summary and feed, as plain text, and its tint."""


@router.get("/v1/feeds")
async def list_feeds(request: Request, service: Served) -> FeedList:
    """The configured feeds, their addresses and their state."""
    states = [
        FeedState(
            name=feed.name,
            title=feed.title,
            url=_address(feed, request, service),
            items=len(feed.copy.items) if feed.copy else 0,
            checked=feed.checked,
            problem=feed.problem,
        )
        for feed in service.feeds.values()
    ]
    return FeedList(feeds=states)


@router.get("/v1/feeds/{name}", response_model=FeedItems)
async def feed_items(name: str, service: Served) -> Response:
    """A feed's items, each with its tint."""
    return Response((await _copy(name, service)).json, media_type="application/json")


@router.get(FEEDS + "{name}", response_class=Response)
@router.head(FEEDS + "{name}", include_in_schema=False)
async def tinted_feed(name: str, request: Request, service: Served) -> Response:
    """A feed in its own format, with emoji in its titles. `?key=` stands in for the token."""
    copy = await _copy(name, service)
    headers = _INERT | {"ETag": copy.etag, "Cache-Control": "private, no-cache"}
    if copy.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(copy.body, headers=headers, media_type=copy.media_type)


@router.get("/feeds.opml", response_class=Response)
async def subscriptions(request: Request, service: Served) -> Response:
    """All the tinted feeds, as a list that a feed reader imports."""
    root = Element("opml", version="2.0")
    SubElement(SubElement(root, "head"), "title").text = "feedtint"
    body = SubElement(root, "body")
    for feed in service.feeds.values():
        address = _address(feed, request, service)
        SubElement(body, "outline", type="rss", text=feed.title, xmlUrl=address)
    indent(root)
    document = tostring(root, "utf-8", xml_declaration=True)
    return Response(document, headers=_INERT, media_type="text/x-opml")


def _address(feed: Feed, request: Request, service: Service) -> str:
    token = service.settings.token
    key = f"?key={feed_key(token, feed.name)}" if token else ""
    return f"{str(request.base_url).rstrip('/')}{FEEDS}{quote(feed.name)}{key}"


async def _copy(name: str, service: Service) -> Copy:
    if not (feed := service.feeds.get(name)):
        raise HTTPException(404, "no feed has this name; /v1/feeds lists them")
    if not (copy := await feed.latest()):
        why = feed.problem or "it is still being fetched"
        raise HTTPException(503, f"there is no copy of this feed yet: {why}", {"Retry-After": "30"})
    return copy
