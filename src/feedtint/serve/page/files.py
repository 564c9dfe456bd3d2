"""The routes for a dropped file. Its results wait in memory for a while, to be downloaded."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, TypeVar

from fastapi import APIRouter, HTTPException, Query, Request, Response

from feedtint.formats.reader import ReadOptions
from feedtint.formats.rows import Row, batched
from feedtint.formats.writer import one_line
from feedtint.options import Kind
from feedtint.serve.batching import TURN
from feedtint.serve.page.results import Results
from feedtint.serve.page.state import Kept, PageState
from feedtint.serve.page.upload import read_upload
from feedtint.serve.problems import RETRY
from feedtint.serve.routes.base import Served, as_json
from feedtint.serve.routes.enrich import DEEP
from feedtint.serve.service import Service
from feedtint.tint import Tint
from feedtint.tinter import Tinter

UPLOAD = "/page/files"
MOST_KEPT = 3
KEPT_SECONDS = 1800
SLICE = 1000
"""Rows go to the model this many at a time, so that a file does not fill the API's queue."""
_PRIVATE = {"Cache-Control": "no-store", "Content-Security-Policy": "sandbox; default-src 'none'"}
Made = TypeVar("Made")
router = APIRouter()


@dataclass(frozen=True)
class _Tinting:
    tinter: Tinter
    kind: Kind | None

    def __call__(self, rows: list[Row]) -> Iterator[Tint]:
        chosen = self.kind or self.tinter.options.kind
        for kind, alike in groupby(rows, lambda row: chosen or row.kind):
            yield from self.tinter.pipe([row.text for row in alike], kind=kind)


@router.post(UPLOAD)
async def tint_file(
    request: Request,
    service: Served,
    kept: Kept,
    name: Annotated[str, Query(min_length=1, max_length=300)],
    kind: Kind | None = None,
    text_column: str = "",
    columns: str = "",
) -> Response:
    if kept.file_places.locked():
        raise HTTPException(429, "the server is busy with other files", RETRY)
    names = [one.strip() for one in columns.split(",")] if columns.strip() else None
    options = ReadOptions(text_column.strip() or None, names)
    async with kept.file_places:
        data = await request.body()
        upload = await _slowly(service, lambda: read_upload(one_line(name), data, options))
        work, tints = _Tinting(service.tinter, kind), []
        for rows in batched(upload.rows, SLICE):
            tints += await service.batcher.map(
                work, rows, lambda row: len(row.text), weight=DEEP, background=True
            )
        results, key = Results(upload, tints), secrets.token_urlsafe()
        body = await asyncio.to_thread(lambda: as_json({"key": key} | results.summary()))
    kept.results[key] = results
    if len(kept.results) > MOST_KEPT:
        del kept.results[next(iter(kept.results))]
    asyncio.get_running_loop().call_later(KEPT_SECONDS, kept.results.pop, key, None)
    return Response(body, headers=_PRIVATE, media_type="application/json")


@router.get(UPLOAD + "/{key}/charts")
async def charts(key: str, kept: Kept) -> Response:
    drawn = await asyncio.to_thread(_results(key, kept).charts)
    return Response(drawn, headers=_PRIVATE, media_type="text/html")


@router.get(UPLOAD + "/{key}/tinted.{ending}")
async def download(key: str, ending: str, service: Served, kept: Kept) -> Response:
    results = _results(key, kept)
    body = await _slowly(service, lambda: results.written(ending))
    headers = _PRIVATE | {"Content-Disposition": "attachment"}
    return Response(body, headers=headers, media_type="application/octet-stream")


def _results(key: str, kept: PageState) -> Results:
    if key not in kept.results:
        raise HTTPException(404, "these results are no longer kept; send the file again")
    return kept.results[key]


async def _slowly(service: Service, work: Callable[[], Made]) -> Made:
    """In the lane for long steps, which takes one at a time."""
    return await service.batcher.whole(lambda _: work(), [], setup=10 * TURN)
