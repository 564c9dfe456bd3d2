import pytest

from feedtint.errors import FeedtintError
from feedtint.serve import Settings
from feedtint.serve.settings import gather, named

TOKEN = "correct-horse-battery-staple"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "LOCALHOST."}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "localhost.other.example"}, 400),
        ({"Host": "127.0.0.1.other.example"}, 400),
        ({"Host": "localhost:80@other.example"}, 400),
        ({"Host": "192.0.2.7"}, 400),
        ({"Host": ""}, 400),
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}, 200),
    ],
)
def test_host_and_origin(api, headers, status):
    answer = api.get("/v1/feeds", headers=headers)
    assert answer.status_code == status
    assert "access-control-allow-origin" not in answer.headers


def test_a_configured_site_may_call_from_a_browser(start):
    api = start(token=TOKEN, allow_origins=["https://Desk.example:443/"])
    origin = {"Origin": "https://desk.example"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    assert api.options("/v1/clean", headers=origin | asking).status_code == 200
    answer = api.post("/v1/clean", json={"texts": []}, headers=origin | BEARER)
    assert answer.status_code == 200
    assert answer.headers["access-control-allow-origin"] == "https://desk.example"
    other = {"Origin": "https://desk.example.other.example"}
    assert api.post("/v1/clean", json={"texts": []}, headers=other | BEARER).status_code == 403


def test_the_token_guards_everything_but_health(start):
    api = start(token=TOKEN, allow_hosts=["news.example"])
    paths = {*api.get("/openapi.json", headers=BEARER).json()["paths"], "/", "/docs"} - {"/healthz"}
    assert {api.get(path).status_code for path in paths} == {401}
    assert api.get("/healthz").status_code == 200
    for wrong in (b"Bearer", b"Bearer \xe9", b"Basic \xe9", b"Basic !", f"Bearer {TOKEN}x", TOKEN):
        assert api.get("/metrics", headers={"Authorization": wrong}).status_code == 401
    assert api.get("/metrics", auth=("anyone", TOKEN)).status_code == 200
    for host, status in {"news.example": 200, "192.0.2.7:80": 200, "other.example": 400}.items():
        assert api.get("/metrics", headers=BEARER | {"Host": host}).status_code == status


def test_a_feeds_key_opens_only_that_feed(start, root):
    file = str(root / "examples/news.xml")
    api = start(token=TOKEN, feeds={"खबर": file, "other": file})
    listing = api.get("/v1/feeds", headers=BEARER)
    url = listing.json()["feeds"][0]["url"]
    assert TOKEN not in listing.text and url in api.get("/feeds.opml", headers=BEARER).text
    assert api.get(url).status_code == api.head(url).status_code == 200
    key = url.partition("?key=")[2]
    for path in ("/feeds/other", "/v1/feeds/खबर", "/feeds.opml", "/metrics"):
        assert api.get(path, params={"key": key}).status_code == 401
    for wrong in (TOKEN, "", "é"):
        assert api.get("/feeds/खबर", params={"key": wrong}).status_code == 401


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"host": "0.0.0.0"}, "needs a token"),
        ({"host": "::"}, "needs a token"),
        ({"allow_hosts": ["news.example"]}, "needs a token"),
        ({"token": "short"}, "16 or more"),
        ({"token": ""}, "16 or more"),
        ({"allow_origins": ["*"]}, "like https://"),
        ({"port": 70_000}, "0 to 65535"),
        ({"poll_minutes": float("nan")}, "above 0"),
        ({"feeds": "a.xml"}, "a list"),
    ],
)
def test_unsafe_or_bad_settings_are_refused(settings, said):
    with pytest.raises(FeedtintError, match=said):
        Settings(**settings)


def test_the_config_file_and_flags_add_up(tmp_path, monkeypatch):
    monkeypatch.setenv("FEEDTINT_TOKEN", "a-token-from-the-environment")
    (tmp_path / "token").write_text(f"{TOKEN}\r\n", "utf-8-sig")
    config = tmp_path / "site.toml"
    config.write_text(
        'count = 1\n[serve]\nport = 1\ntoken-file = "token"\nopml = "list.opml"\n'
        '[serve.feeds]\nnews = "https://example.org/feed?a=b"\nown = "own.xml"\n'
    )
    settings = gather(config, {"port": 2, "feeds": ["https://example.org/x?y=z"]})
    assert (settings.port, settings.token) == (2, TOKEN)
    assert settings.opml == [str(tmp_path / "list.opml")]
    assert named(settings.feeds) == [
        ("news", "https://example.org/feed?a=b"),
        ("own", str(tmp_path / "own.xml")),
        (None, "https://example.org/x?y=z"),
    ]
    assert TOKEN not in repr(settings) and "example.org" not in repr(settings)
    assert gather(None, {}).token == "a-token-from-the-environment"
    config.write_text("[serve]\nfeed = []")
    with pytest.raises(FeedtintError, match=r"site\.toml: \[serve\] has no setting 'feed'"):
        gather(config, {})
