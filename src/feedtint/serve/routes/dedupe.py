"""POST /v1/dedupe."""

from pydantic import Field

from feedtint.dedupe import find_copies, find_stories
from feedtint.serve.routes.base import Answer, Asked, Served, Texts, json_router

LOADING = 20_000
"""Each search for stories opens the encoder, which costs as much as this many characters."""
router = json_router()


class Dedupe(Asked):
    texts: Texts = Field(examples=[["Rain delays the final", "Rain delays the final!", "Gold up"]])
    stories: bool = False
    """Also group other wordings of one event."""


class Deduped(Answer):
    groups: list[int]
    """For each text, the index of the first text of its group."""


@router.post("/v1/dedupe")
async def dedupe(asked: Dedupe, service: Served) -> Deduped:
    """Group the near-copies among the texts."""
    find, setup = (find_stories, LOADING) if asked.stories else (find_copies, 0)
    return Deduped(groups=await service.batcher.whole(find, asked.texts, setup=setup))
