import json
import threading
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from feedtint import monitor
from feedtint.encoder import attitudes, runtime

# Every run would load these again.
ENCODER, ATTITUDES = cache(runtime.Encoder), cache(attitudes.AttitudeModel)


@pytest.fixture
def watch(tmp_path, monkeypatch):
    """Monitor some texts or rows into `out`, and give the summary and the folder's tints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("feedtint.pipeline.Encoder", ENCODER)
    monkeypatch.setattr(attitudes, "AttitudeModel", ATTITUDES)

    def watch(*rows, **settings):
        lines = (json.dumps({"text": row} if isinstance(row, str) else row) for row in rows)
        Path("in.jsonl").write_text("".join(f"{line}\n" for line in lines))
        usual = {"brands": ["Norvo", "Zentra"], "extractive": True, "threads": 1}
        summary = monitor.run("in.jsonl", "out", monitor.Settings(**usual | settings))
        written = Path("out/rows.jsonl").read_bytes().splitlines()
        return summary, [json.loads(line)["tint"] for line in written]

    return watch


@pytest.fixture
def hook():
    """A server that gives the statuses in `answers`, then takes every post and serves `page`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status = server.answers.pop(0) if server.answers else 200
            if status is None:
                return
            if status == 200:
                server.messages.append(body)
                server.quotes += [mention["quote"] for mention in body["mentions"]]
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()

        def do_GET(self):
            self.send_response(server.answers.pop(0) if server.answers else 200)
            self.end_headers()
            self.wfile.write(server.page.encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.messages, server.quotes = [], [], []
        server.url = f"http://127.0.0.1:{server.server_port}/hooks/SECRET"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
