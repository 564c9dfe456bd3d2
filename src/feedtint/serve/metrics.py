"""Prometheus metrics. Every label comes from the code or the operator, never from a request."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from feedtint.serve.problems import log_fault, problem

_SAFE = [
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
]


class Metrics:
    def __init__(self) -> None:
        self.registry = own = CollectorRegistry()
        ProcessCollector(registry=own)
        self.requests = Counter(
            "feedtint_requests", "Requests answered.", ["route", "status"], registry=own
        )
        self.seconds = Histogram(
            "feedtint_request_seconds", "Time to answer.", ["route"], registry=own
        )
        self.batches = Histogram(
            "feedtint_batch_requests",
            "Requests that shared a batch.",
            ["lane"],
            buckets=[1, 2, 4, 8, 16, 32, 64, 128],
            registry=own,
        )
        self.texts = Counter("feedtint_texts", "Texts worked on.", registry=own)
        self.backlog = Gauge(
            "feedtint_backlog_ratio",
            "Work waiting, as a share of its limit.",
            ["lane"],
            registry=own,
        )
        self.polls = Counter(
            "feedtint_feed_polls", "Polls of a source.", ["feed", "outcome"], registry=own
        )
        self.fresh = Gauge(
            "feedtint_feed_last_success_timestamp_seconds",
            "When the source last answered well.",
            ["feed"],
            registry=own,
        )


class Observed:
    """Counts each answer, gives it the safe headers, and keeps a fault's message out of the log."""

    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, answered = time.perf_counter(), False

        async def send_counted(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered, route = True, _route(scope)
                message["headers"] = [*message["headers"], *_SAFE]
                self._metrics.requests.labels(route, message["status"]).inc()
                self._metrics.seconds.labels(route).observe(time.perf_counter() - began)
            await send(message)

        try:
            await self._app(scope, receive, send_counted)
        except Exception as error:
            log_fault(_route(scope), error)
            if not answered:
                await problem(500, "the server failed; see its log")(scope, receive, send_counted)


def _route(scope: Scope) -> str:
    """The route's pattern, since a path could hold anything."""
    return getattr(scope.get("route"), "path", "none")
