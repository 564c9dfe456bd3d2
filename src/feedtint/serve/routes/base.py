"""What all routes share: reading JSON safely, the limits on texts, and writing answers."""

import re
from collections.abc import Callable, Coroutine, Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import from_json

from feedtint.formats.writer import as_text, storable
from feedtint.serve.service import Service
from feedtint.text.words import LONGEST_TEXT

MOST_TEXTS = 10_000
MOST_VALUES = 100_000
Texts = Annotated[
    list[Annotated[str, Field(max_length=LONGEST_TEXT)]],
    Field(max_length=MOST_TEXTS, fail_fast=True),
]
_CAUSES = {
    "recursion limit": "it is nested too deep",
    "surrogate|hex escape": "a string holds half of a surrogate pair",
    "unicode code point": "it is not UTF-8",
}


class Problem(BaseModel):
    detail: str


class Asked(BaseModel):
    """The base of each request's body."""

    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, body: object) -> object:
        # Pydantic would quote each unknown name, and a name may be a user's text.
        if not isinstance(body, dict) or not body.keys() <= cls.model_fields.keys():
            raise ValueError(f"give a JSON object with no fields but {', '.join(cls.model_fields)}")
        return body


class Answer(BaseModel):
    """The base of the models that describe answers."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class _JsonRequest(Request):
    async def json(self) -> Any:
        """Unlike the standard parser, this refuses deep nesting and half surrogate pairs."""
        body = (await self.body()).removeprefix(b"\xef\xbb\xbf")
        if _values(body) > MOST_VALUES:
            most = f"{MOST_VALUES:,} JSON values; give at most {MOST_TEXTS:,} texts"
            raise HTTPException(422, f"the body has more than {most}")
        try:
            return from_json(body, cache_strings=False)
        except ValueError as error:
            cause, _, place = str(error).rpartition(" at ")
            cause = next((said for key, said in _CAUSES.items() if re.search(key, cause)), cause)
            raise HTTPException(400, f"the body is not usable JSON: {cause}, at {place}") from None


def _values(body: bytes) -> int:
    """Counted first: a million small lists take seconds to build, while no other thread runs."""
    pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * MOST_VALUES)
    return sum(map(b"".join(pieces[::2]).count, b",[{"))


class _JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_as_json(request: Request) -> Response:
            # `curl -d` calls its JSON a form. It is the Origin check that stops real forms.
            headers = [one for one in request.scope["headers"] if one[0] != b"content-type"]
            request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
            return await handle(_JsonRequest(request.scope, request.receive))

        return handle_as_json


def json_router() -> APIRouter:
    """For routes whose body, if they have one, is JSON."""
    refusal = {"model": Problem, "description": "The reason is in `detail`."}
    return APIRouter(route_class=_JsonRoute, responses={"4XX": refusal, "5XX": refusal})


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]


def as_json(value: object) -> bytes:
    """Batches call this, so that a large answer does not hold up the event loop."""
    return storable(as_text([value])[1:-1]).encode()


def listed(name: str, values: Iterable[bytes]) -> Response:
    body = b'{"%b": [%b]}' % (name.encode(), b", ".join(values))
    return Response(body, media_type="application/json")
