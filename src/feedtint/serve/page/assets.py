"""GET /: the page and its files, which are read once and served by name alone."""

import hashlib
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, HTTPException, Request, Response

from feedtint.formats.writers.digest import stylesheet
from feedtint.report.page import templates

# With Trusted Types, the browser itself refuses to take any string as markup.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
router = APIRouter()


@router.get("/")
@router.head("/")
async def page(request: Request) -> Response:
    return await asset("index.html", request)


@router.get("/page/static/{name}")
async def asset(name: str, request: Request) -> Response:
    if (body := _assets().get(name)) is None:
        raise HTTPException(404, "the page has no such file")
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    headers = {"Content-Security-Policy": POLICY, "ETag": etag, "Cache-Control": "no-cache"}
    if etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(body, headers=headers, media_type=_TYPES[name.rpartition(".")[2]])


@cache
def _assets() -> dict[str, bytes]:
    found = files(__package__).joinpath("static").iterdir()
    own = {one.name: one.read_bytes() for one in found if one.name.rpartition(".")[2] in _TYPES}
    shared = stylesheet("house") + templates().get_template("report.css").render()
    return own | {"report.css": shared.encode()}
