"""POST /v1/headline."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from fastapi import HTTPException, Response
from pydantic import Field

from feedtint.serve.routes.base import Answer, Asked, Served, Texts, as_json, json_router, listed
from feedtint.serve.service import SAMPLE_ARTICLE, Service

WRITING = 10_000
"""To write a headline costs as much as to tint this many characters."""
MOST_WRITTEN = 200
router = json_router()


class Articles(Asked):
    texts: Texts = Field(examples=[[SAMPLE_ARTICLE]])


class Headline(Answer):
    text: str
    kind: Literal["abstractive", "extractive"]


class Headlines(Answer):
    headlines: list[Headline | None]
    """One for each article, in order; null where it has no words."""


@dataclass(frozen=True)
class _Writing:
    service: Service

    def __call__(self, texts: list[str]) -> Iterator[bytes]:
        return (as_json(one.to_dict()) for one in self.service.headliner().pipe(texts))


@router.post("/v1/headline", response_model=Headlines)
async def headline(asked: Articles, service: Served) -> Response:
    """Give each article a headline: extractive, unless the server was started with a model."""
    cost = WRITING if service.settings.writes_headlines else 0
    if cost and len(asked.texts) > MOST_WRITTEN:
        raise HTTPException(422, f"texts: give at most {MOST_WRITTEN} articles")
    found = await service.batcher.map(_Writing(service), asked.texts, lambda one: cost + len(one))
    return listed("headlines", found)
