"""What the page's routes keep between requests."""

import asyncio
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request

from feedtint.serve.page.results import Results

FILES_AT_ONCE = 2


@dataclass
class PageState:
    results: dict[str, Results] = field(default_factory=dict)
    """By a key that only their sender knows, the oldest first."""
    file_places: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(FILES_AT_ONCE))
    stories: tuple[list[str], list[int]] = field(default_factory=lambda: ([], []))
    """The feeds' texts when they were last grouped, and their groups."""
    grouping: asyncio.Lock = field(default_factory=asyncio.Lock)
    saving: asyncio.Lock = field(default_factory=asyncio.Lock)


async def _state(request: Request) -> PageState:
    if not hasattr(request.app.state, "page"):
        request.app.state.page = PageState()
    state: PageState = request.app.state.page
    return state


Kept = Annotated[PageState, Depends(_state)]
