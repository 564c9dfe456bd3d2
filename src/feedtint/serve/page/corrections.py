"""The emoji that a user may pick, and POST /page/corrections."""

import asyncio
from pathlib import Path

from fastapi import Response

from feedtint.emojis import catalogue
from feedtint.errors import FeedtintError
from feedtint.learn.words import is_readable
from feedtint.options import Kind
from feedtint.serve.page import notebook
from feedtint.serve.page.names import named
from feedtint.serve.page.reasons import Typed
from feedtint.serve.page.state import Kept
from feedtint.serve.routes.base import Asked, Served, as_json, json_router
from feedtint.serve.service import Service
from feedtint.text.emoji import bare

router = json_router()


class Correction(Asked):
    text: Typed
    emoji: str | None
    """Null takes the text's correction back."""
    kind: Kind = "headline"


@router.get("/page/emoji")
def choices(service: Served) -> Response:
    """Each emoji that this server may print, its name, and more words to find it by."""
    refused = _refused(service)
    listed = [[one, *words] for one, words in named().items() if bare(one) not in refused]
    return Response(as_json(listed), media_type="application/json")


@router.post("/page/corrections")
async def correct(asked: Correction, service: Served, kept: Kept) -> dict[str, object]:
    if not is_readable(text := asked.text.strip()):
        raise FeedtintError("the text has no words to learn from")
    label = None if asked.emoji is None else await asyncio.to_thread(_label, asked.emoji, service)
    path = Path(service.settings.corrections)
    # Waiters get the lock in the order that they came.
    async with kept.saving:
        count, earlier = await asyncio.to_thread(notebook.record, path, text, label, asked.kind)
    return {"file": path.name, "count": count, "earlier": earlier}


def _label(given: str, service: Service) -> str:
    if (label := catalogue.qualified(given.strip())) not in named():
        raise FeedtintError("pick one emoji")
    if bare(label) in _refused(service):
        raise FeedtintError("this server never prints that emoji")
    return label


def _refused(service: Service) -> frozenset[str]:
    options = service.tinter.options
    return catalogue.refused(options.ban, options.max_emoji_version)
