import json
from contextlib import suppress
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import feedparser
import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.formats.json_feed import JsonFeed
from feedtint.formats.xml_feed import XmlFeed


def rss(items, head=""):
    return f'{head}<rss version="2.0"><channel><title>News</title>{items}</channel></rss>'


def atom(title):
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><entry>{title}</entry></feed>'


def titles(document):
    return [item["title"] for item in XmlFeed(document.encode()).items]


def test_an_rss_item():
    item = """<item><media:title>Photo</media:title><title> Fish &amp;\n chips </title>
        <link>https://example.org/?a=1&copy=2</link><guid isPermaLink="false">007</guid>
        <pubDate>Fri, 01 Jan 2027 09:30:00 +0530</pubDate><description>&lt;p>Hi</description>
        <content:encoded><![CDATA[<item>&amp;]]></content:encoded></item>"""
    assert XmlFeed(rss(item).encode()).items == [
        {
            "id": "007",
            "title": "Fish & chips",
            "link": "https://example.org/?a=1&copy=2",
            "published": "2027-01-01T09:30:00+05:30",
            "summary": "<p>Hi",
            "content": "<item>&amp;",
            "feed": "News",
        }
    ]


def test_an_atom_entry_with_a_prefix():
    document = """<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry>
        <a:source><a:title>Other</a:title></a:source><a:title>Mine</a:title><a:id>x:1</a:id>
        <a:link rel="self" href="/self"/><a:link href="https://example.org/1"/>
        <a:updated>2027-01-01T09:30:00Z</a:updated></a:entry></a:feed>"""
    [item] = XmlFeed(document.encode()).items
    assert (item["id"], item["title"], item["link"]) == ("x:1", "Mine", "https://example.org/1")
    assert item["published"] == "2027-01-01T09:30:00Z"


@pytest.mark.parametrize("form", ["{} 🏀", "🏀 {}"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1", "gb2312"])
@pytest.mark.parametrize(
    "title",
    [
        "<title>Café &amp; bar</title>",
        "<title>\n <![CDATA[Café & bar]]>\n</title>",
        '<title type="html">Café &amp;amp; bar</title>',
        '<title type="xhtml"><div>Café &amp; bar</div></title>',
    ],
)
def test_retitling_stays_well_formed(title, encoding, form):
    head = f'<?xml version="1.0" encoding="{encoding.removesuffix("-sig")}"?>'
    written = XmlFeed((head + atom(title)).encode(encoding)).retitled([form.format("Café & bar")])
    assert XmlFeed(written).items[0]["title"] == form.format("Café & bar")
    peer = feedparser.parse(written)
    assert not peer.bozo and "🏀" in peer.entries[0].title


def test_a_new_title_in_a_utf_8_feed_stays_readable():
    document = rss("<item><title>Win</title></item>")
    written = XmlFeed(document.encode()).retitled(["भारत जीता"])
    assert written.decode() == document.replace("Win", "भारत जीता")


def test_an_ascii_feed_that_declares_latin_1_gets_references():
    document = rss("<item><title>Win</title></item>", '<?xml version="1.0" encoding="ISO-8859-1"?>')
    written = XmlFeed(document.encode()).retitled(["Win 🏀"])
    assert written.decode() == document.replace("Win", "Win &#127936;")


@pytest.mark.parametrize(
    "items",
    [
        "<item><title>A & B</title></item><item><title>1 < 2</title></item>",
        "<ITEM><TITLE>A &amp; B</TITLE></ITEM><item><title>1 &lt; 2</title></item>",
        "<item><title>A&nbsp;& B</title><item><title>1 < 2</title></item>",
        "<image><item><title>A & B</title></b></item><item><title>1 < 2</title></item>",
        "<item><description>a<br>b<p>c</description><title>A & B</title></item>"
        "<!-- <item><title>old</title></item> --><item><title>1 < 2</title></item>",
    ],
)
def test_malformed_feeds_are_read_whole(items):
    assert titles("\n\n" + rss(items)) == ["A & B", "1 < 2"]


def test_markup_in_titles():
    items = "<item><title>&lt;b>Big&lt;/b> win</title></item>"
    items += "<item><title>The &lt;dialog> tag</title></item>"
    assert titles(rss(items)) == ["Big win", "The <dialog> tag"]


def test_entities_are_never_resolved(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hidden")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    head = f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{secret.as_uri()}"><!ENTITY e0 "<item>">{laughs}]>'
    assert titles(rss("<item><title>&x; &e9;</title></item>", head)) == ["&x; &e9;"]


def test_deep_nesting_is_refused():
    with pytest.raises(FeedtintError, match="nested more than 200"):
        titles(rss("<a>" * 1000))


printable = st.text(st.characters(categories=["L", "N", "P", "S", "Zs"]), min_size=1).filter(
    str.strip
)


@given(st.lists(printable, max_size=4))
def test_only_the_titles_change(texts):
    def document(ending):
        items = (
            f"<item><title>{escape(t.strip())}{ending}</title><x y='>'/></item>" for t in texts
        )
        return rss("\r\n".join(items), '<?xml version="1.0" encoding="utf-8"?>').encode()

    feed = XmlFeed(document(""))
    written = feed.retitled([f"{item['title']} 🏀" for item in feed.items])
    assert written == document(" 🏀")
    ElementTree.fromstring(written)


PARTS = "<rss> </rss> <item> </item> <title> </title> <![CDATA[ ]]> <!-- --> <? <!D"
PARTS += " & &#0; &#x110000; < ' é"


@given(st.lists(st.sampled_from(PARTS.split()), max_size=30))
def test_any_markup_is_read_or_refused(parts):
    data = ("<rss>" + "".join(parts)).encode()
    with suppress(FeedtintError):
        feed = XmlFeed(data)
        assert feed.retitled([item["title"] or "" for item in feed.items]) == data


def test_a_json_feed_keeps_all_but_its_titles():
    items = [{"id": 1, "title": "Win", "_own": [1.5]}, {"id": "2", "content_text": "No title"}]
    document = {"version": "https://jsonfeed.org/version/1.1", "title": "News", "items": items}
    feed = JsonFeed(json.loads(json.dumps(document)))
    assert [(item["id"], item["title"]) for item in feed.items] == [("1", "Win"), ("2", None)]
    items[0]["title"] = "Win 🏀"
    assert json.loads(feed.retitled(["Win 🏀", "No title"])) == document
