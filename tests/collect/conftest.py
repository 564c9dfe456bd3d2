"""Loopback servers that speak the services' protocols."""

import json
import logging
import socket
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from feedtint.formats.reader import read

START = 1_780_000_000_000_000
TYPE = "network.bsky.jetstream.subscribeEvents"


class Service:
    """Each connection gets the next of `refusals`, or else is played to until it is dropped."""

    def __init__(self):
        server = pytest.importorskip("websockets.sync.server")
        self.requests, self.refusals, self.drops = [], [], []
        self.log, self.position = [], 0
        quiet = logging.Logger("quiet", logging.CRITICAL)
        self._server = server.serve(
            self._play, "127.0.0.1", 0, process_request=self._admit, logger=quiet, compression=None
        )
        self.host = f"127.0.0.1:{self._server.socket.getsockname()[1]}"
        self._ended = threading.Event()
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    @property
    def queries(self):
        return [
            {k: v[0] for k, v in parse_qs(urlsplit(x.path).query).items()} for x in self.requests
        ]

    def close(self):
        self._ended.set()
        self._server.shutdown()

    def _admit(self, connection, request):
        self.requests.append(request)
        if self.refusals:
            status, body, *headers = self.refusals.pop(0)
            response = connection.respond(status, body)
            response.headers.update(headers)
            return response

    def _play(self, connection):
        left = self.drops.pop(0) if self.drops else -1
        index = self.first(connection)
        with suppress(Exception):
            while left and not self._ended.is_set() and connection.close_code is None:
                if index == len(self.log):
                    time.sleep(0.005)
                    continue
                connection.send(self.frame(index))
                self.position = index = index + 1
                left -= 1
            connection.socket.shutdown(socket.SHUT_WR)
            connection.recv(1)


class Jetstream(Service):
    """Event n has seq n + 1, and comes a second after the one before."""

    def __init__(self, version):
        super().__init__()
        self.version, self.oldest = version, 0
        self.address = f"ws://{self.host}" + ("/subscribe" if version == 1 else f"/xrpc/{TYPE}")

    def post(self, name, text, author="ann", operation="create", **record):
        record = {"text": text, "createdAt": "2026-05-28T20:26:40.000Z", "langs": ["en"]} | record
        self.commit(name, author, operation, record=record, cid="bafy")

    def delete(self, name, author="ann"):
        self.commit(name, author, "delete")

    def commit(self, name, author, operation, collection="app.bsky.feed.post", **rest):
        body = {"rev": "3l3q", "operation": operation, "collection": collection, "rkey": str(name)}
        self.log.append(("commit", f"did:plc:{author}", body | rest))

    def account(self, author, status):
        body = {"active": False, "status": status} if status else {"active": True}
        self.log.append(("account", f"did:plc:{author}", body))

    def _admit(self, connection, request):
        query = parse_qs(urlsplit(request.path).query)
        if query.get("collections" if self.version == 2 else "wantedCollections") is None:
            self.refusals.append((400, '{"error":"InvalidRequest"}'))
        if self.version == 2 and int(query.get("cursor", [START])[0]) <= self.oldest:
            self.refusals.append((400, '{"error":"CursorTooOld"}'))
        return super()._admit(connection, request)

    def first(self, connection):
        cursor = int(parse_qs(urlsplit(connection.request.path).query).get("cursor", [1])[0])
        index = max(0, (cursor - START) // 10**6 if cursor >= 1e15 else cursor - 1)
        if index < self.oldest and self.version == 2:
            payload = {"$type": f"{TYPE}#info", "name": "OutdatedCursor"}
            connection.send(json.dumps({"$type": "message", "payload": payload}))
        return max(index, self.oldest)

    def frame(self, index):
        if not isinstance(self.log[index], tuple):
            return self.log[index]
        (kind, did, body), moment = self.log[index], START + index * 10**6
        if self.version == 1:
            return json.dumps({"did": did, "time_us": moment, "kind": kind, kind: body})
        when = f"{datetime.fromtimestamp(moment / 1e6, UTC):%Y-%m-%dT%H:%M:%S.%fZ}"
        payload = {"$type": f"{TYPE}#{kind}", "seq": index + 1, "did": did, "time": when}
        payload |= body if kind == "commit" else {kind: body}
        return json.dumps({"$type": "message", "payload": payload})


class Mastodon(Service):
    """It has no cursor: a connection gets what no earlier one got."""

    def __init__(self):
        super().__init__()
        self.address = f"ws://{self.host}/api/v1/streaming"

    def post(self, number, content, event="update", **fields):
        status = {
            "id": str(number),
            "uri": f"https://example.social/users/ann/statuses/{number}",
            "url": f"https://example.social/@ann/{number}",
            "created_at": "2026-05-28T20:26:40.000Z",
            "edited_at": None,
            "visibility": "public",
            "language": "en",
            "spoiler_text": "",
            "content": content,
            "reblog": None,
            "account": {"id": "1", "acct": "ann"},
        }
        self.send(event, json.dumps(status | fields))

    def send(self, event, payload):
        self.log.append(json.dumps({"stream": ["public"], "event": event, "payload": payload}))

    def first(self, connection):
        return self.position

    def frame(self, index):
        return self.log[index]


@pytest.fixture
def start(monkeypatch):
    services = []
    monkeypatch.delenv("FEEDTINT_MASTODON_TOKEN", raising=False)

    def start(version=None):
        services.append(Jetstream(version) if version else Mastodon())
        monkeypatch.setattr("feedtint.collect.stream.FIRST_PAUSE", 0.01)
        return services[-1]

    yield start
    for service in services:
        service.close()


@pytest.fixture(params=[1, 2], ids=["v1", "v2"])
def jetstream(start, request):
    return start(request.param)


@pytest.fixture
def mastodon(start):
    return start()


@pytest.fixture
def site():
    """Each path has a list of answers, of which the last is repeated."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append(self.headers)
            answers = server.pages.get(self.path, [(404, "")])
            status, body, *headers = answers.pop(0) if answers[1:] else answers[0]
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.requests = {}, []
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def store(tmp_path):
    return tmp_path / "posts.db"


@pytest.fixture
def texts(store):
    return lambda: [row.text for batch in read(str(store)).batches for row in batch]


@pytest.fixture
def collect(run, store):
    """Run the command until it has `limit` new rows. The duration only ends a test that fails."""
    return lambda source, limit, *flags: run(
        "collect", source, "-o", store, "--limit", limit, "--duration", 30, *flags
    )


@pytest.fixture(scope="session")
def until():
    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return until
