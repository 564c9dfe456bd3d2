"""GET /healthz and /metrics."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from feedtint.serve.guard import HEALTH
from feedtint.serve.routes.base import Answer, Served
from feedtint.version import __version__

router = APIRouter()


class Health(Answer):
    status: str = "ok"
    version: str = __version__


@router.get(HEALTH)
@router.head(HEALTH, include_in_schema=False)
async def health() -> Health:
    """Answers once the models are loaded. It needs no token, and waits behind no work."""
    return Health()


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(service: Served) -> Response:
    """Metrics for Prometheus."""
    return Response(generate_latest(service.metrics.registry), media_type=CONTENT_TYPE_LATEST)
