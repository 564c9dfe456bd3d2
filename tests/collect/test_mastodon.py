import json
import logging

import pytest

from feedtint.collect.sources import sources_of
from feedtint.errors import FeedtintError

TOKEN = "Zx9-secret_token"


@pytest.fixture
def token(mastodon, monkeypatch):
    monkeypatch.setenv("FEEDTINT_MASTODON_TOKEN", TOKEN)


def test_a_status_is_stored_as_its_words(mastodon, collect, run, store):
    tag = '<a href="https://example.social/tags/rain">#<span>rain</span></a>'
    mastodon.post(7, f"<p>Tea &amp; {tag}</p><p>1 &lt; 2<br />ok</p>", spoiler_text="food")
    assert collect(mastodon.address, 1).status == 0
    [row] = run("clean", store).rows
    assert row["text"] == "food\nTea & #rain\n1 < 2\nok"
    assert (row["link"], row["author"]) == ("https://example.social/@ann/7", "ann")
    assert mastodon.queries == [{"stream": "public"}]


def test_edits_deletions_junk_and_drops(mastodon, collect, texts):
    mastodon.drops = [2, 3]
    mastodon.post(1, "deleted")
    mastodon.post(2, "draft")
    mastodon.post(2, "final", "status.update", edited_at="2026-05-28T21:00:00.000Z")
    mastodon.post(2, "late draft", "status.update", edited_at="2026-05-28T20:50:00.000Z")
    mastodon.send("delete", "1")
    mastodon.post(1, "deleted", "status.update")
    mastodon.send("delete", "3")
    mastodon.post(3, "overtaken by its deletion")
    mastodon.post(4, "for followers", visibility="private")
    mastodon.post(5, "boosted", reblog={"id": "9"})
    mastodon.log += ['{"event": "filters_changed"}', "<html>", '"error"']
    mastodon.send("update", "{")
    mastodon.post(6, "last")
    result = collect(mastodon.address, 3)
    assert texts() == ["final", "last"] and "3 unreadable" in result.err
    assert len(mastodon.requests) == 3


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("", {"stream": "public"}),
        ("/public/local", {"stream": "public:local"}),
        ("/tags/खेल", {"stream": "hashtag", "tag": "खेल"}),
    ],
)
def test_the_server_names_its_streaming_host(mastodon, token, site, collect, texts, page, query):
    about = {"configuration": {"urls": {"streaming": f"ws://{mastodon.host}"}}}
    site.pages["/api/v2/instance"] = [(503, ""), (200, json.dumps(about))]
    mastodon.post(1, "found")
    assert collect(f"mastodon:{site.address}{page}", 1).status == 0
    assert texts() == ["found"] and mastodon.queries == [query]
    assert mastodon.requests[0].headers["Authorization"] == f"Bearer {TOKEN}"
    assert not any("Authorization" in headers for headers in site.requests)


def test_the_token_is_never_shown_or_stored(mastodon, token, collect, store, caplog):
    caplog.set_level(logging.DEBUG)
    mastodon.log.append(json.dumps({"error": f"trouble with {TOKEN}", "status": 500}))
    mastodon.first = lambda _: len(mastodon.requests) - 1
    mastodon.post(1, "hello")
    result = collect(mastodon.address, 1)
    assert "trouble with [token]" in result.err
    assert TOKEN not in f"{result}{caplog.text}{store.read_bytes()}{mastodon.requests[0].path}"


def test_a_redirect_to_another_server_does_not_get_the_token(mastodon, token, start, collect):
    other = start()
    other.post(1, "hello")
    mastodon.refusals = [(301, "", ("Location", other.address))]
    collect(mastodon.address, 1)
    assert [request.headers.get("Authorization") for request in other.requests] == [None]


@pytest.mark.parametrize("in_stream", [False, True])
def test_a_refused_token_ends_the_run(mastodon, token, collect, store, in_stream):
    mastodon.refusals = [(401, "Invalid access token")] * (not in_stream)
    mastodon.log.append('{"error": "Access token does not have the scopes", "status": 401}')
    result = collect(mastodon.address, 1)
    assert result.status == 2 and "FEEDTINT_MASTODON_TOKEN" in result.err
    assert len(mastodon.requests) == 1 and not store.exists()


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([f"wss://a.example/api/v1/streaming?access_token={TOKEN}"], "leave secrets out"),
        ([f"mastodon:ann:{TOKEN}@a.example"], "leave secrets out"),
        (["mastodon:http://a.example"], "use https"),
        (["mastodon:a.example", "mastodon:b.example"], "one Mastodon server"),
        (["mastodon:a.example/@ann"], "/tags/NAME"),
    ],
)
def test_sources_that_are_refused_before_any_connection(token, names, message):
    with pytest.raises(FeedtintError, match=message) as error:
        sources_of(names)
    assert TOKEN not in str(error.value)
