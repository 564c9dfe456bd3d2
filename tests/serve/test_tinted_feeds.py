import json
import os
import socket
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import feedparser
import pytest

from feedtint.errors import FeedtintError
from feedtint.formats.inputs import Input
from feedtint.formats.polling import Poller
from feedtint.formats.rows import Origin
from feedtint.serve import Settings
from feedtint.serve.feeds.copy import copy_of, parsed
from feedtint.serve.feeds.privacy import without_secrets
from feedtint.serve.feeds.sources import sources_of

TITLE = "Lakers trade for All-Star guard"
KEY = "9f8e7d6c5b4a39281706f5e4"
TOKEN = "the-servers-own-token"
OFTEN = 0.0003


def rss(title=TITLE, head="", link="https://example.org/1"):
    return (
        '<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>Desk</title>'
        f"{head}<item><title>{title}</title><link>{link}</link>"
        '<enclosure url="https://example.org/1.mp3"/></item></channel></rss>'
    )


@pytest.fixture
def copied(tinter):
    def copied(data, address="https://example.org/news/feed"):
        data = data.encode() if isinstance(data, str) else data
        found = parsed(Input("", "", iter([data]), Origin(address, True)), address, shared=False)
        return copy_of(found, list(tinter.pipe(row.text for row in found.rows)))

    return copied


def test_a_feed_comes_back_whole_with_emoji(start, source, tinter):
    source.answer = lambda _: (200, {}, rss())
    api = start(feeds=[f"desk={source.url}/feed"])
    answer = api.get("/feeds/desk")
    assert answer.text == rss(f"{TITLE} 🏀")
    assert "sandbox" in answer.headers["content-security-policy"]
    again = api.get("/feeds/desk", headers={"If-None-Match": answer.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    (item,) = api.get("/v1/feeds/desk").json()["items"]
    assert (item["title"], item["feed"], item["tint"]) == (TITLE, "Desk", tinter(TITLE).to_dict())
    # Neither these requests nor an address in one makes it fetch.
    assert api.get(f"/feeds/{source.url}/other").status_code == 404
    assert api.get("/feeds/desk", params={"url": f"{source.url}/other"}).text == answer.text
    assert [path for path, _ in source.asked] == ["/feed"]


def test_polls_are_conditional_and_the_last_good_copy_outlives_the_source(start, source, until):
    marks = {"ETag": '"1"', "Last-Modified": "Fri, 01 Jan 2027 19:00:00 GMT"}
    source.answer = lambda x: (304, {}, "") if x.headers["If-None-Match"] else (200, marks, rss())
    api = start(feeds={"desk": source.url}, poll_minutes=OFTEN)
    until(lambda: len(source.asked) > 2)

    def state():
        return api.get("/v1/feeds").json()["feeds"][0]

    assert state()["problem"] is None
    for said, answer in {
        "HTTP 500": (500, {}, ""),
        "not a feed": (200, {"ETag": '"2"'}, "<html><body>Down for repairs</body></html>"),
        "cut short": (200, {"ETag": '"3"'}, rss("Other")[:-30]),
    }.items():
        source.answer = lambda _, answer=answer: answer
        until(lambda said=said: said in (state()["problem"] or ""))
        assert api.get("/feeds/desk").text == rss(f"{TITLE} 🏀")
    asked = {(x["If-None-Match"], x["If-Modified-Since"]) for _, x in source.asked[1:]}
    assert asked == {tuple(marks.values())}
    source.answer = lambda _: (200, {}, rss("3 dead in airplane crash"))
    until(lambda: "crash 🕯️" in api.get("/feeds/desk").text)


def test_the_last_good_copy_outlives_a_restart(start, source, cache):
    feeds = {"desk": f"{source.url}/feed?token={KEY}"}
    source.answer = lambda _: (200, {}, rss(link="/1", head=f"<link>{feeds['desk']}</link>"))
    served = start(feeds=feeds).get("/feeds/desk").text
    (kept,) = (cache / "feeds-1").iterdir()
    assert KEY not in kept.name + kept.read_text() and "🏀" in served
    assert os.name == "nt" or kept.parent.stat().st_mode & 0o077 == 0
    source.answer = lambda _: (502, {}, "")
    api = start(feeds=feeds)
    assert api.get("/feeds/desk").text == served
    assert "HTTP 502" in api.get("/v1/feeds").json()["feeds"][0]["problem"]
    kept.write_bytes(b"\0junk")
    assert start(feeds=feeds).get("/feeds/desk").status_code == 503


def test_a_cache_that_cannot_be_written_costs_only_a_warning(start, source, cache, caplog):
    cache.write_text("a file in the folder's place")
    source.answer = lambda _: (200, {}, rss())
    assert "🏀" in start(feeds={"desk": source.url}).get("/feeds/desk").text
    assert "desk is not kept over a restart" in caplog.text


def test_a_version_is_tinted_once_and_again_after_a_fault(start, source, tinter, until):
    calls = []

    def pipe(texts):
        calls.append(texts)
        if len(calls) == 1:
            raise MemoryError
        return tinter.pipe(texts)

    source.answer = lambda _: (200, {}, rss())
    failing = SimpleNamespace(options=tinter.options, pipe=pipe)
    api = start(failing, feeds={"desk": source.url}, poll_minutes=OFTEN)
    until(lambda: len(source.asked) > 4)
    assert "🏀" in api.get("/feeds/desk").text and len(calls) == 2


def test_a_file_with_a_hindi_name_keeps_it(tmp_path):
    for name in ("दिन", "दान"):
        (tmp_path / f"{name}.xml").write_text(rss())
    sources = sources_of(Settings(feeds=list(map(str, tmp_path.glob("*.xml")))))
    assert {one.name for one in sources} == {"दिन", "दान"}


def test_retry_after_and_back_off_set_the_pause(source):
    poller = Poller(source.url, 900)
    date = format_datetime(datetime.now(UTC) + timedelta(hours=2), usegmt=True)
    for status, after, pause in [
        (500, "", 30), (502, "soon", 60), (503, "100", 120), (503, "3600", 3600), (429, "5", 900),
        (404, "", 900), (429, date, pytest.approx(7200, abs=100)), (429, "9" * 400, 7 * 86_400),
    ]:  # fmt: skip
        source.answer = lambda _, answer=(status, {"Retry-After": after}, ""): answer
        with pytest.raises(FeedtintError, match=f"HTTP {status}"):
            poller.poll(len)
        assert poller.pause == pause
    source.answer = lambda _: (200, {}, "back")
    assert (poller.poll(lambda one: one.data), poller.pause) == (b"back", 900)


def test_a_sources_secret_reaches_no_answer_metric_or_log(start, source, caplog):
    link = f"{source.url}/private/{KEY}/feed?auth=hunter2hunter2&format=rss"
    escaped = link.replace("&", "&amp;")
    head = f'<atom:link rel="self" href="{escaped}"/><link>{escaped}</link>'
    body = rss(head=head, link="https://example.org/1?auth=hunter2hunter2")
    source.answer = lambda x: (200, {}, body) if "private" in x.path else (403, {}, x.path)
    gone = f"{source.url}/gone/{KEY}".replace("//", "//ann:hunter2hunter2@")
    api = start(feeds=[link, gone], token=TOKEN)
    api.headers["Authorization"] = f"Bearer {TOKEN}"
    good, bad = (one["name"] for one in api.get("/v1/feeds").json()["feeds"])
    paths = [f"{route}/{name}" for route in ("/feeds", "/v1/feeds") for name in (good, bad)]
    answers = [api.get(path) for path in (*paths, "/v1/feeds", "/feeds.opml", "/metrics")]
    assert [one.status_code for one in answers[:2]] == [200, 503]
    assert "HTTP 403" in answers[1].text and f"{bad}: HTTP 403" in caplog.text
    logged = [one.getMessage() for one in caplog.records if one.name.startswith("feedtint")]
    everything = "".join([*logged, *(one.text for one in answers)])
    assert not [one for one in (KEY, "hunter2", "private/", "gone/") if one in everything]


@pytest.mark.parametrize(
    "path",
    [
        "",
        "news",
        "2026-world-cup-news/feed",
        "feed?section_key=technology",
        "feed?category=technology&format=rss&design=magazine2&author=technology",
        "index.php?option=com_content",
        f"feed?channel_id={KEY}",
        f"feed?u={KEY}",
        f"shows/{KEY}",
    ],
)
def test_a_public_address_changes_nothing_in_the_items(path):
    links = [
        "", "news/1", "2026-world-cup-news/a", "1?category=technology&amp;design=magazine2",
        "index.php?option=com_content&amp;id=3", f"shows/{KEY}/1.mp3", f"track?u={KEY}",
    ]  # fmt: skip
    document = "".join(rss("New technology", link=f"https://example.org/{x}") for x in links)
    assert without_secrets(document, [f"https://example.org/{path}"], shared=True) == document


@pytest.mark.parametrize("name", ["auth", "feed_token", "passkey", "apiKey"])
def test_an_items_link_keeps_its_key_for_this_machine_only(name):
    def feed(own, head_key, item_key):
        head = f"<link>https://example.org/{own}</link><docs>/help?{name}={head_key}</docs>"
        return rss(head=head, link=f"https://example.org/1?{name}={item_key}")

    own = f"feed?{name}={KEY}"
    given = feed(own, KEY, KEY), [f"https://example.org/{own}"]
    assert without_secrets(*given, shared=False) == feed("", "hidden", KEY)
    assert without_secrets(*given, shared=True) == feed("", "hidden", "hidden")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_any_encoding_is_kept(copied, encoding):
    title = "市区地铁三号线下月正式开通运营，沿线居民出行更加方便"
    document = f'<?xml version="1.0" encoding="{encoding}"?>' + rss(title)
    assert feedparser.parse(copied(document.encode(encoding)).body).entries[0].title[:-2] == title


def test_an_encoding_that_the_feed_does_not_declare_is_named(copied):
    title = "Eleição: três órgãos já têm decisão sobre a votação, que começa amanhã"
    copy = copied(rss(title).encode("cp1252"))
    read = feedparser.parse(copy.body, response_headers={"content-type": copy.media_type})
    assert not read.bozo and read.entries[0].title.startswith(title)


def test_a_stalled_source_holds_up_neither_the_others_nor_the_stop(start, root, until):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        stalled = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        api = start(feeds=[stalled, str(root / "examples/news.xml")])
        assert api.get("/feeds/news").status_code == 200
        api.server.should_exit = True
        until(api.server.lifespan.shutdown_event.is_set)
        assert not next(iter(api.service.feeds.values())).tried.is_set()


def test_relative_links_still_lead_to_the_source(copied):
    for link, whole in {"/a": "https://example.org/a", "a": "https://example.org/news/a"}.items():
        copy = copied(rss(link=link))
        assert feedparser.parse(copy.body).entries[0].link == copy.items[0]["link"] == whole


def test_json_feeds_and_posts_without_titles(copied):
    feed = {"version": "https://jsonfeed.org/version/1.1", "items": [{"id": "1", "title": TITLE}]}
    copy = copied(json.dumps(feed | {"feed_url": "https://example.org/own"}))
    assert json.loads(copy.body) == feed | {"items": [{"id": "1", "title": f"{TITLE} 🏀"}]}
    posts = f"<rss><channel><item><description>{TITLE}</description></item></channel></rss>"
    assert feedparser.parse(copied(posts).body).entries[0].title == f"{TITLE} 🏀"


def test_an_opml_list_names_addresses_only(tmp_path, root, caplog):
    links = ["https://www.example.org/a", str(root / "examples/news.xml"), "https://example.org/b"]
    opml = tmp_path / "list.opml"
    opml.write_text("<opml>" + "".join(f'<outline xmlUrl="{x}"/>' for x in links) + "</opml>")
    sources = sources_of(Settings(opml=[str(opml)], feeds={"own": links[2]}))
    assert [one.place for one in sources] == [links[2], links[0]]
    assert sources[1].name.startswith("example.org-") and "feed 2 is passed over" in caplog.text
    for feeds, said in [
        ([str(opml)], "--opml"),
        (["https://ann:se/cret@example.org/"], "^feed 1 is not a valid http or https address$"),
        (["missing.xml"], "neither a file"),
        ([f"a={links[0]}", f"a={links[2]}"], "two feeds"),
    ]:
        with pytest.raises(FeedtintError, match=said):
            sources_of(Settings(feeds=feeds))
