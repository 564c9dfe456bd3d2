"""Error answers and log lines. Neither ever holds a user's text."""

import logging
import traceback
from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from feedtint.errors import FeedtintError

MOST_FAULTS = 5
RETRY = {"Retry-After": "1"}
log = logging.getLogger("feedtint.serve")


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail}, status, headers)


def log_fault(what: str, error: BaseException) -> None:
    """An exception's message may quote a text, so only its type and its place are kept."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", what, type(error).__name__, frames.rstrip())


def add_handlers(app: FastAPI) -> None:
    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        faults = (
            f"{'.'.join(map(str, one['loc'][1:] or one['loc']))}: "
            + one["msg"].removeprefix("Value error, ")
            for one in error.errors()[:MOST_FAULTS]
        )
        return problem(422, "; ".join(faults))

    @app.exception_handler(FeedtintError)
    async def refused(_: Request, error: FeedtintError) -> JSONResponse:
        return problem(422, str(error))
