"""Every server here is on loopback. 127.0.0.2 plays the public host."""

import gzip
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from feedtint.formats import fetch, inputs

BODY = "The council voted on Tuesday to reopen the old bridge after two years of repairs. " * 5
PAGE = f"""<!DOCTYPE html><html><head><title>Bridge reopens</title></head><body>
<nav><a href="/">Home</a></nav><article><h1>Bridge reopens</h1><p>{BODY}</p></article>
</body></html>"""
ARTICLE = f"Bridge reopens\n\n{BODY.strip()}"


def feed(title, link=""):
    return f"<rss><channel><item><title>{title}</title><link>{link}</link></item></channel></rss>"


def opml(*links):
    outlines = "".join(f'<outline xmlUrl="{link}"/>' for link in links)
    return f'<opml><body><outline text="News">{outlines}</outline></body></opml>'


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answer = self.server.answers.get(self.path, (404, {}, ""))
        answer = answer(self) if callable(answer) else answer
        if answer is not None:
            status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(host):
    with ThreadingHTTPServer((host, 0), Handler) as server:
        server.answers, server.asked, server.finished = {}, [], threading.Event()
        server.url = f"http://{host}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def site():
    with serving("127.0.0.1") as server:
        yield server


@pytest.fixture
def public(monkeypatch):
    monkeypatch.setattr(fetch, "is_private", lambda address: address != "127.0.0.2")
    with serving("127.0.0.2") as server:
        yield server


def moved(to):
    return 302, {"Location": to}, ""


def dripping(start, drop):
    def answer(handler):
        with suppress(OSError):
            handler.wfile.write(start)
            while not handler.server.finished.wait(0.02):
                handler.wfile.write(drop)

    return answer


def test_a_page_saved_or_fetched(got, got_from, site):
    site.answers = {"/old": moved("/a.php"), "/a.php": PAGE}
    [saved], [row] = got_from("a.html", PAGE.encode("utf-16")).rows, got(f"{site.url}/old").rows
    assert (saved.text, saved.kind) == (row.text, row.kind) == (ARTICLE, "article")
    assert (row.fields["title"], row.fields["link"]) == ("Bridge reopens", f"{site.url}/a.php")


def test_tables_by_address(got, site):
    site.answers = {
        "/export": (200, {"Content-Type": "text/csv"}, "text\nA"),
        "/b.csv.gz?v=1": gzip.compress(b"text\nB"),
        "/login.csv": PAGE,
    }
    result = got(*(site.url + path for path in site.answers))
    assert result.texts == ["A", "B"] and "a web page, not a .csv file" in result.problems[0]


def test_the_article_behind_each_link(got_from, site):
    site.answers = {"/a": PAGE, "/feed": feed("x")}
    links = [f"{site.url}/gone", f"{site.url}/a", "", f"{site.url}/feed", __file__]
    table = "id,Link\n" + "".join(f"0{n},{link}\n" for n, link in enumerate(links))
    result = got_from("a.csv", table, fetch_column="link")
    assert result.texts == ["", ARTICLE, "", "", ""] and result.rows[1].kind == "article"
    assert result.fields[1] == {"id": "01", "Link": links[1]}
    assert [one.rpartition(": ")[2] for one in result.problems] == [
        "HTTP 404 Not Found",
        "no link",
        "not a web page",
        "only http and https addresses are fetched",
    ]
    assert result.problems[0].startswith("a.csv, line 2: ")


def test_feeds_are_fetched_at_once_and_given_in_order(got_from, site):
    last_asked = threading.Event()
    site.answers = {f"/{n}": feed(n) for n in range(1, 49) if n != 30}
    site.answers["/0"] = lambda _: feed(0) if last_asked.wait(20) else None
    site.answers["/3"] = lambda _: last_asked.set() or feed(3)
    result = got_from("a.opml", opml(*(f"{site.url}/{n}" for n in [*range(49), 1])))
    assert result.texts == [str(n) for n in range(49) if n != 30] and len(result.problems) == 1


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (dripping(b"HTTP/1.0 200 OK\r\n\r\n", b""), "timed out"),
        (dripping(b"HTTP/1.0 200 OK\r\n\r\n", b" "), "timed out"),
        (dripping(b"HTTP/1.0 200 OK\r\nSlow: ", b"a"), "timed out"),
        (moved("/bad"), "more than 10 redirects"),
        (moved("file:///feed.xml"), "only http and https"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 9999)), "larger than the limit"),
        ((200, {"Content-Encoding": "gzip, gzip"}, ""), "the answer is compressed"),
    ],
)
def test_a_bad_server_is_named(got, site, monkeypatch, answer, message):
    monkeypatch.setattr(inputs, "LARGEST_DOCUMENT", 5000)
    site.answers = {"/bad": answer}
    timeout = 0.2 if message == "timed out" else 30
    [problem] = got(site.url.replace("://", "://me:secret@") + "/bad", timeout=timeout).problems
    assert problem.startswith(f"{site.url}/bad: {message}")


def test_a_list_leads_only_to_feeds_on_the_web(got, site, tmp_path):
    (tmp_path / "a.xml").write_text(feed("Secret"))
    links = (tmp_path / "a.xml", (tmp_path / "a.xml").as_uri(), "-", "/list", "/feed")
    site.answers = {"/list": opml(*links), "/feed": feed("Fine")}
    result = got(f"{site.url}/list")
    assert (result.texts, len(result.problems)) == (["Fine"], 4)


@pytest.mark.parametrize("way", ["redirect", "list", "link", "packed list", "by way of private"])
def test_a_public_host_never_leads_to_a_private_one(got, site, public, way):
    secret = f"{site.url}/secret"
    site.answers = {"/secret": PAGE, "/out": moved(f"{public.url}/a")}
    public.answers["/a"] = {
        "list": opml(secret),
        "packed list": gzip.compress(opml(secret).encode()),
        "link": feed("x", secret),
    }.get(way, moved(secret))
    start = f"{site.url}/out" if way == "by way of private" else f"{public.url}/a"
    [problem] = got(start, fetch_column="link").problems
    assert "may not lead to the private host 127.0.0.1" in problem and "/secret" not in site.asked


def test_a_public_host_may_lead_to_a_public_one(got, public):
    public.answers = {"/feed": feed("x", "/old"), "/old": moved("/a"), "/a": PAGE}
    assert got(f"{public.url}/feed", fetch_column="link").texts == [ARTICLE]


def test_a_name_that_turns_private_after_the_check(got, site, public, monkeypatch):
    resolve, answers = socket.getaddrinfo, ["127.0.0.2", "127.0.0.1"]

    def rebinding(host, *rest):
        return resolve(answers.pop(0) if host == "rebind.test" else host, *rest)

    monkeypatch.setattr(socket, "getaddrinfo", rebinding)
    public.answers["/a"] = moved(f"http://rebind.test:{site.server_port}/secret")
    [problem] = got(f"{public.url}/a").problems
    assert "private host rebind.test" in problem and not answers and not site.asked


def test_behind_a_proxy_names_are_checked(got, site, public, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.delenv("NO_PROXY", raising=False)
    a, b, c = (f"{public.url}/{name}" for name in "abc")
    site.answers = {a: moved(b), b: feed("Fine"), c: moved(f"{site.url}/secret")}
    result = got(a, c)
    assert result.texts == ["Fine"] and "private host" in result.problems[0]


def test_which_addresses_are_private():
    """Only the strings are judged; nothing connects."""
    private = "127.0.0.1 10.1.2.3 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1 fec0::1"
    private += " fe80::1%1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1:: ::10.0.0.1"
    assert all(map(fetch.is_private, private.split()))
    assert not any(map(fetch.is_private, ["11.0.0.1", "2600::1", "64:ff9b::11.0.0.1"]))


def test_only_new_and_recent_links_are_fetched_and_a_dead_one_comes_again(run, site):
    site.answers = {"/a": PAGE, "/old": PAGE}
    days = {"a": "2027-01-20", "b": "2027-01-20", "old": "2020-01-20"}
    table = "page,date\n" + "".join(f"{site.url}/{name},{day}\n" for name, day in days.items())
    flags = ["--fetch-column", "page", "--seen", "s", "--since", "2027-01-01", "--fields", "topic"]
    for status, given, asked in [(1, ["a"], ["/a", "/b"]), (0, ["b"], ["/b"]), (0, [], [])]:
        result = run("enrich", "-", *flags, stdin=table.encode())
        assert (result.status, [row["page"][-1] for row in result.rows]) == (status, given)
        assert all(row["tint"]["text"].startswith("Bridge reopens") for row in result.rows)
        assert sorted(site.asked) == asked
        site.answers["/b"], site.asked = PAGE, []


def test_a_link_fetched_after_selection_may_not_turn_private(run, site, public):
    public.answers = {"/feed": feed("x", f"{site.url}/secret")}
    result = run("enrich", f"{public.url}/feed", "--fetch-column", "link", "--fields", "topic")
    assert "may not lead to the private host" in result.err and not site.asked


def test_relative_links(got, got_from, site):
    site.answers = {"/news/feed?key=k": feed("x", "a")}
    assert got(f"{site.url}/news/feed?key=k").fields[0]["link"] == f"{site.url}/news/a"
    atom = '<feed xml:base="https://example.org/x/"><entry><link href="/a"/></entry></feed>'
    assert got_from("a.atom", atom).fields[0]["link"] == "https://example.org/a"
