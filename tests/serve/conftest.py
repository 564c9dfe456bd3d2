"""Every server here is the test's own, on loopback."""

import socket
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from feedtint.serve import Settings
from feedtint.serve.server import server_for


def _until(holds):
    deadline = time.monotonic() + 60
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


@pytest.fixture(scope="session")
def until():
    return _until


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """No test keeps a feed in the user's own cache."""
    monkeypatch.setenv("FEEDTINT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def _start(stack, tinter, **settings):
    server = server_for(tinter, Settings(**settings))
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    port = listener.getsockname()[1]
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    stack.callback(thread.join, 60)
    stack.callback(setattr, server, "should_exit", True)
    _until(lambda: server.started)
    client = httpx.Client(
        base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False, verify=False
    )
    client.port, client.server, client.service = port, server, server.config.app.state.service
    return stack.enter_context(client)


@pytest.fixture
def start(tinter):
    """Start a server with these settings, and give its client."""
    with ExitStack() as stack:
        yield lambda tinter=tinter, **settings: _start(stack, tinter, **settings)


@pytest.fixture(scope="module")
def api(tinter):
    with ExitStack() as stack:
        yield _start(stack, tinter)


class _Source(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.answer(self)
        self.server.asked.append((self.path, self.headers))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def source():
    """A feed's site. Set its `answer` to a function that gives a status, headers and a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Source) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()
