import gzip
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

FEED = b"<rss><channel><item><title>Rain delays match</title></item></channel></rss>"


@pytest.fixture
def site():
    finished = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            moved = {"/moved": "/feed", "/loop": "/loop"}
            self.send_response(302 if self.path in moved else 404 if self.path == "/gone" else 200)
            if self.path in moved:
                self.send_header("Location", moved[self.path])
            if self.path == "/feed":
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            with suppress(OSError):
                if self.path == "/feed":
                    self.wfile.write(gzip.compress(FEED))
                if self.path == "/stall":
                    finished.wait(30)
                while self.path == "/drip" and not finished.wait(0.02):
                    self.wfile.write(b" ")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        finished.set()
        server.shutdown()


def test_a_feed_behind_a_redirect(run, site):
    result = run("enrich", f"{site}/moved")
    assert (result.status, result.rows[0]["title"]) == (0, "Rain delays match")


@pytest.mark.parametrize(
    ("path", "message"),
    [("stall", "timed out"), ("drip", "timed out"), ("gone", "HTTP 404"), ("loop", "more than 10")],
)
def test_a_bad_server_is_named_and_the_next_input_is_done(run, site, root, path, message):
    timeout = 0.3 if message == "timed out" else 30
    result = run("enrich", f"{site}/{path}", root / "examples/news.xml", "--timeout", timeout)
    assert (result.status, len(result.rows)) == (1, 9)
    assert f"{site}/{path}: {message}" in result.err


def test_a_password_stays_out_of_messages(run, site):
    result = run("enrich", site.replace("://", "://me:secret@") + "/gone")
    assert "HTTP 404" in result.err and "secret" not in result.err
