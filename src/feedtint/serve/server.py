"""Listens, and stops without dropping a request."""

import os
import socket

import uvicorn

from feedtint.errors import FeedtintError
from feedtint.serve.app import create_app
from feedtint.serve.connection import Connection
from feedtint.serve.intake import MOST_REQUESTS
from feedtint.serve.problems import log
from feedtint.serve.settings import Settings
from feedtint.tinter import Tinter

IDLE_SECONDS = 75
"""Longer than proxies and clients keep a connection, so that none is closed as they reuse it."""


def serve(tinter: Tinter, settings: Settings | None = None) -> None:
    """Run until SIGINT or SIGTERM, and then finish the requests in flight."""
    settings = settings or Settings()
    with _listen(settings.host, settings.port) as listener:
        server = server_for(tinter, settings)
        host = {"0.0.0.0": "localhost", "::": "localhost"}.get(settings.host, settings.host)
        host = f"[{host}]" if ":" in host else host
        log.info("serving at http://%s:%d/", host, listener.getsockname()[1])
        server.run([listener])


def server_for(tinter: Tinter, settings: Settings) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(tinter, settings),
        http=Connection,
        ws="none",
        lifespan="on",
        # A request line may hold a feed's key.
        access_log=False,
        log_config=None,
        log_level="error",
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        limit_concurrency=4 * MOST_REQUESTS,
    )
    return uvicorn.Server(config)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=MOST_REQUESTS)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise FeedtintError(
            f"cannot listen on {host}, port {port}: {reason}; see --host and --port"
        ) from error
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
