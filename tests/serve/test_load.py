"""Batching, limits and stopping. Work is held at a gate, so nothing here depends on speed."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import Tint
from feedtint.options import Options
from feedtint.serve import batching, connection, intake
from feedtint.serve.lane import Lane
from feedtint.serve.metrics import Metrics

LARGE = {"texts": ["held " * 200] * 100}


class Gated:
    """A tinter that keeps any batch with `held` in it waiting."""

    options = Options()

    def __init__(self):
        self.gate, self.batches = threading.Event(), []

    def pipe(self, texts, **_):
        self.batches.append(texts)
        if "held" in texts[0]:
            assert self.gate.wait(60)
        return [Tint(None, text) for text in texts]


@pytest.fixture
def gated():
    tinter = Gated()
    yield tinter
    tinter.gate.set()


@pytest.fixture
def later(gated):
    with ThreadPoolExecutor(10) as pool:
        yield lambda api, body: pool.submit(api.post, "/v1/enrich", json=body)
        gated.gate.set()


def backlog(api, lane):
    return api.service.metrics.registry.get_sample_value("feedtint_backlog_ratio", {"lane": lane})


def sent(port, data):
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    client.sendall(data)
    return client


def head(size, more=""):
    start = "POST /v1/enrich HTTP/1.1\r\nHost: localhost\r\n"
    return f"{start}Content-Length: {size}\r\n{more}\r\n".encode()


@given(st.lists(st.tuples(st.booleans(), st.lists(st.integers(1, 30), max_size=20)), max_size=8))
def test_every_job_gets_its_own_results_in_order(jobs):
    works = [lambda items: [-x for x in items], lambda items: [2 * x for x in items]]

    async def run():
        lane = Lane("test", Metrics(), threads=2, turn=40, limit=10**6)
        return await asyncio.gather(*(lane.map(works[n], items, items) for n, items in jobs))

    assert asyncio.run(run()) == [works[n](items) for n, items in jobs]


def test_jobs_take_turns_and_a_fault_fails_only_its_own():
    batches = []

    def work(items):
        batches.append(items)
        return [1 / x for x in items]

    async def run():
        lane = Lane("test", Metrics(), threads=1, turn=2, limit=100)
        jobs = (lane.map(work, items, [1] * len(items)) for items in ([1] * 4, [0], [2]))
        return await asyncio.gather(*jobs, return_exceptions=True)

    long, faulty, short = asyncio.run(run())
    assert (long, type(faulty), short) == ([1] * 4, ZeroDivisionError, [0.5])
    assert batches == [[1, 1], [0, 2], [0], [2], [1, 1]]


def test_small_requests_share_a_batch(start, gated, later, until):
    api = start(gated)
    answers = [later(api, {"texts": ["held"]})]
    until(lambda: gated.batches)
    one = backlog(api, "small")
    answers += [later(api, {"texts": [f"no {n}"]}) for n in range(8)]
    until(lambda: backlog(api, "small") > 8.5 * one)
    gated.gate.set()
    assert answers[5].result().json()["tints"][0]["text"] == "no 4"
    assert list(map(len, gated.batches)) == [1, 8]


def test_large_work_is_shed_and_does_not_hold_up_small(start, gated, later, until, monkeypatch):
    monkeypatch.setattr(batching, "BACKLOG", 150_000)
    api = start(gated)
    first = later(api, LARGE)
    until(lambda: len(gated.batches) == 2)
    refused = api.post("/v1/enrich", json=LARGE)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "1")
    assert api.post("/v1/enrich", json={"texts": ["small"]}).status_code == 200
    gated.gate.set()
    assert len(first.result().json()["tints"]) == 100
    assert api.post("/v1/enrich", json=LARGE).status_code == 200


def test_requests_and_bytes_in_flight_are_bounded(start, gated, later, until, monkeypatch):
    monkeypatch.setattr(intake, "MOST_HELD", 150_000)
    api = start(gated)
    first = later(api, LARGE)
    until(lambda: gated.batches)
    assert api.post("/v1/enrich", json=LARGE).status_code == 503
    assert api.post("/v1/enrich", json={"texts": ["small"]}).status_code == 200
    monkeypatch.setattr(intake, "MOST_REQUESTS", 1)
    assert api.post("/v1/enrich", json={"texts": ["small"]}).status_code == 503
    assert api.get("/healthz").status_code == 200
    gated.gate.set()
    assert first.result().status_code == 200
    until(lambda: api.post("/v1/enrich", json=LARGE).status_code == 200)


def test_work_is_dropped_when_its_client_leaves(start, gated, until, caplog):
    api, body = start(gated), json.dumps(LARGE).encode()
    with sent(api.port, head(len(body)) + body):
        until(lambda: len(gated.batches) == 2)
    until(lambda: not api.server.server_state.tasks)
    gated.gate.set()
    until(lambda: backlog(api, "large") == 0)
    assert len(gated.batches) == 2 and not caplog.text


def test_a_body_past_the_limit_is_refused_however_it_is_sent(api):
    for body in (b" " * 4_000_001, iter([b" " * 500_000] * 9)):
        answer = api.post("/v1/enrich", content=body)
        assert answer.status_code == 413 and "4 MB" in answer.json()["detail"]
    with sent(api.port, head(10**12, "Expect: 100-continue\r\n")) as client:
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    packed = api.post("/v1/enrich", content=b"x", headers={"Content-Encoding": "gzip"})
    assert packed.status_code == 415


@pytest.mark.parametrize(
    ("data", "answer"),
    [
        (b"", b""),
        (b"POST /v1/enrich HTTP/1.1\r\nHo", b"HTTP/1.1 408"),
        (head(100) + b'{"texts"', b"HTTP/1.1 408"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 200, b"HTTP/1.1 431"),
    ],
    ids=["silent", "headers", "body", "endless"],
)
def test_slow_senders_are_told_and_cut_off(api, monkeypatch, data, answer):
    monkeypatch.setattr(connection, "HEAD_SECONDS", 0.5)
    monkeypatch.setattr(connection, "LARGEST_HEAD", 200)
    monkeypatch.setattr(intake, "BODY_SECONDS", 0.05)
    with sent(api.port, data) as client, client.makefile("rb") as stream:
        assert stream.read()[:12] == answer


def test_a_client_that_does_not_read_is_cut_off(start, gated, until, monkeypatch):
    monkeypatch.setattr(connection, "READING_SECONDS", 0.05)
    gated.pipe = lambda texts, **_: [Tint(None, "x" * 20_000_000)]
    api, body = start(gated), b'{"texts": ["x"]}'
    with sent(api.port, head(len(body)) + body) as client:
        assert client.recv(12) == b"HTTP/1.1 200"
        until(lambda: not api.server.server_state.connections)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
def test_the_command_finishes_a_request_in_flight_when_stopped(root, tmp_path, until):
    config = tmp_path / "site.toml"
    config.write_text(f'position = "before"\n[serve]\nport = 0\nfeeds = "{root}/examples/news.xml"')
    command = [sys.executable, "-m", "feedtint", "serve", "--config", config]
    body = b'{"texts": ["Lakers win the title"]}'

    def is_closed():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port))

    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stderr.readline().partition("http://127.0.0.1:")[2].strip("/\n"))
            asking = head(len(body), "Expect: 100-continue\r\n")
            with sent(port, asking) as client, client.makefile("rb") as stream:
                assert b"100 Continue" in stream.readline()
                server.send_signal(signal.SIGTERM)
                until(is_closed)
                client.sendall(body)
                assert '"text": "🏀' in stream.read().decode()
            assert (server.wait(60), server.stderr.read()) == (0, "")
        finally:
            server.kill()


def test_a_missing_extra_gives_its_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "fastapi", None)
    for name in ("feedtint.serve", "feedtint.serve.app"):
        monkeypatch.delitem(sys.modules, name)
    result = run("serve", "--port", 0)
    assert result.status == 2 and 'pip install ".[serve]"' in result.err


def test_a_port_in_use_is_named(api, run):
    result = run("serve", "--port", api.port)
    assert result.status == 2 and f"port {api.port}: Address already in use" in result.err
