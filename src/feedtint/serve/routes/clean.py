"""POST /v1/clean."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import Response
from pydantic import Field

from feedtint.cleaning.cleaner import EMOJI_STEPS, PRESETS, STEPS, Cleaner, Step, preset
from feedtint.serve.routes.base import Answer, Asked, Served, Texts, as_json, json_router, listed

if TYPE_CHECKING:
    Preset = str
    Emoji = str
    StepName = str
else:
    Preset, Emoji, StepName = (Literal[tuple(names)] for names in (PRESETS, EMOJI_STEPS, STEPS))
Steps = Annotated[list[StepName], Field(max_length=len(STEPS), fail_fast=True)]
router = json_router()


class Clean(Asked):
    texts: Texts = Field(examples=[["RT @ann: Rain at last ☔ #monsoon https://t.co/x1"]])
    preset: Preset = "post"
    emoji: Emoji | None = None
    """What becomes of emoji. The default is the preset's."""
    add: Steps = Field([])
    """Also run these steps."""
    skip: Steps = Field([])
    """Leave these steps out."""


class Cleaned(Answer):
    texts: list[str]
    """One for each text, in order."""


@dataclass(frozen=True)
class _Cleaning:
    steps: tuple[Step, ...]

    def __call__(self, texts: list[str]) -> Iterator[bytes]:
        return map(as_json, Cleaner(*self.steps).pipe(texts))


@router.post("/v1/clean", response_model=Cleaned)
async def clean(asked: Clean, service: Served) -> Response:
    """Clean each text of links, marks and handles, or reduce it to a bag of words."""
    steps = preset(asked.preset, emoji=asked.emoji, add=asked.add, skip=asked.skip).steps
    return listed("texts", await service.batcher.map(_Cleaning(steps), asked.texts))
