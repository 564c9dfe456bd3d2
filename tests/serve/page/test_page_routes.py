import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint.serve.page.reasons import places
from feedtint.text.words import split


@pytest.mark.parametrize(
    ("text", "phrase", "found"),
    [
        ("🎉 Café culture, CAFE\u0301 prices, cafeteria", "cafe", ["Café", "CAFE\u0301"]),
        ("ﬁne day for Real  Madrid", "real madrid", ["Real  Madrid"]),
        ("大熊貓見面", "熊猫", ["熊貓"]),
        ("बाज़ार में बाज़ारू", "बाजार", ["बाज़ार"]),
        ("rain at https://example.org/rain", "rain", ["rain"]),
        ("cost (net)", "(", ["("]),
    ],
)
def test_a_reason_is_found_as_it_was_typed(text, phrase, found):
    assert [text[start:end] for start, end in places(text, phrase)] == found


@given(st.text("aÉß ﬁİ,中國ज़ा😀\u0301", max_size=20))
def test_every_place_lies_in_the_text(text):
    for word in split(text):
        assert all(0 <= start < end <= len(text) for start, end in places(text, word))


def test_typing_gives_what_the_api_gives(api):
    text = "Six killed as wedding party bus leaves road"
    answer = api.post("/page/try", json={"text": text}).json()
    (tint,) = api.post("/v1/enrich", json={"texts": [text], "explain": True}).json()["tints"]
    assert answer["tint"] == tint
    assert "killed" in [text[start:end] for start, end in answer["words"]]
    assert not set(answer["held"]) & set(tint["emoji"])


def test_the_page_needs_no_other_site_and_runs_nothing_inline(api):
    page = api.get("/")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in re.findall(r'(?:src|href)="([^#"]+)"', page.text):
        assert "//" not in path and api.get(path).status_code == 200
    assert api.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert api.get("/page/static/..%2Fassets.py").status_code == 404


def test_every_route_of_the_page_needs_the_token(start):
    api = start(token="a-long-enough-token")
    for path in ("/", "/page/stories", "/page/emoji", "/page/files/key/charts"):
        assert api.get(path).status_code == 401
    for path in ("/page/try", "/page/files", "/page/corrections"):
        assert api.post(path).status_code == 401
