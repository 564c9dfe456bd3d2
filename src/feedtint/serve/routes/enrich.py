"""POST /v1/enrich."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from fastapi import Response
from pydantic import Field, model_validator

from feedtint.options import Kind
from feedtint.serve.routes.base import (
    MOST_TEXTS,
    Answer,
    Asked,
    Served,
    Texts,
    as_json,
    json_router,
    listed,
)
from feedtint.serve.service import Service
from feedtint.tint import Tint
from feedtint.tinter import LONGEST_TARGET, Item

DEEP, EXPLAINED = 2, 10
"""About how many times more work the attitude model makes, and an explanation."""
MOST_EXPLAINED = 20_000
router = json_router()


class Enrich(Asked):
    texts: Texts = Field(examples=[["Lakers win the title in overtime"]])
    kind: Kind | None = None
    """What the texts are. The default is the server's, or else headline."""
    targets: list[Annotated[str, Field(max_length=LONGEST_TARGET)] | None] | None = Field(
        None, max_length=MOST_TEXTS, fail_fast=True
    )
    """For each text, something that it names, to get the sentiment toward that."""
    explain: bool = False
    """Add the words behind each choice."""

    @model_validator(mode="after")
    def _fitting(self) -> Self:
        if self.targets is not None and len(self.targets) != len(self.texts):
            raise ValueError("give as many targets as texts; null stands for none")
        if self.explain and sum(map(len, self.texts)) > MOST_EXPLAINED:
            raise ValueError(f"with explain, give at most {MOST_EXPLAINED:,} characters in all")
        return self


class Enriched(Answer):
    tints: list[Tint]
    """One for each text, in order."""


@dataclass(frozen=True)
class _Tinting:
    service: Service
    kind: Kind
    explain: bool

    def __call__(self, items: list[Item]) -> Iterator[bytes]:
        tinter = self.service.explainer() if self.explain else self.service.tinter
        texts, targets = zip(*items, strict=True)
        return (as_json(x.to_dict()) for x in tinter.pipe(texts, kind=self.kind, targets=targets))


@router.post("/v1/enrich", response_model=Enriched)
async def enrich(asked: Enrich, service: Served) -> Response:
    """Give each text its emoji, topic, emotion, sentiment and brands."""
    options = service.tinter.options
    work = _Tinting(service, asked.kind or options.kind or "headline", asked.explain)
    deep = work.kind != "headline" or asked.targets
    weight = EXPLAINED if asked.explain or options.explain else DEEP if deep else 1
    items = list(zip(asked.texts, asked.targets or [None] * len(asked.texts), strict=True))
    tints = await service.batcher.map(work, items, lambda item: len(item[0]), weight=weight)
    return listed("tints", tints)
